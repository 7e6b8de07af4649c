"""The species that a paper studied."""

from functools import cache
from typing import NamedTuple

from pubthemes.concepts.mentions import Mention
from pubthemes.facets.scan import Scan, cue_phrases
from pubthemes.facets.study import Value
from pubthemes.text.document import Document

HUMAN = "human"
_NOT_ANIMALS = (HUMAN, "yeast", "E. coli", "Arabidopsis")


class Species(NamedTuple):
    """One of the species in data/species.txt."""

    name: str
    taxon: str
    """Its id in the NCBI Taxonomy."""
    heading: str
    """Its MeSH heading."""


@cache
def known_species() -> dict[str, Species]:
    """Each species by its cue."""
    return {cue: Species(*cue.split("|")) for cue, _ in cue_phrases("species") if "|" in cue}


def is_animal(name: str) -> bool:
    """Whether a species is an animal other than man."""
    return name not in _NOT_ANIMALS


def animal_words(scan: Scan) -> list[tuple[int, int]]:
    """Where a paper names animals, in order."""
    known = known_species()
    cues = (cue for cue in scan.cues if cue in known and is_animal(known[cue].name))
    return sorted(span for cue in cues for span in scan.cues[cue])


def read_species(scan: Scan, design: str, of_people: bool) -> tuple[Value, ...]:
    """The species that the title names or the abstract repeats, humans first.

    One mention mostly recalls other work, unless an animal study names no other animal. A study
    of people seldom says "human".
    """
    known = known_species()
    named = {
        known[cue].name: spans
        for cue in scan.cues
        if cue in known and (spans := scan.affirmed(cue))
    }
    is_only = design == "animal study" and sum(map(is_animal, named)) == 1
    fewest = 3 if design.endswith("review") else 2
    found = {
        name: spans[0]
        for name, spans in named.items()
        if spans[0][0] < scan.title_end or len(spans) >= fewest or (is_only and is_animal(name))
    }
    if of_people and (people := scan.first("people") or scan.first("person")):
        found[HUMAN] = people
    values = (scan.value(name, found[name]) for name in sorted(found, key=HUMAN.__ne__))
    defined = {abbreviation.short for abbreviation in scan.document.abbreviations} if named else ()
    return tuple(value for value in values if value.words not in defined)


def species_mentions(document: Document) -> list[Mention]:
    """Each place where a paper names one of the known species."""
    scan, known = Scan(document), known_species()
    places = sorted(
        (scan.offsets(*span), known[cue]) for cue in known for span in scan.cues.get(cue, ())
    )
    return [
        Mention(start, end, document.text[start:end], "species", f"NCBITaxon:{taxon}", name)
        for (start, end), (name, taxon, _) in places
    ]


def species_named(name: str) -> str | None:
    """The known species that a word such as "Mice", or an id such as "NCBITaxon:10090", means."""
    return _by_name().get(name.casefold().removeprefix("ncbitaxon:"))


@cache
def _by_name() -> dict[str, str]:
    known = known_species()
    names = {phrase: known[cue].name for cue, phrase in cue_phrases("species") if cue in known}
    return names | {name.casefold(): one.name for one in known.values() for name in one}
