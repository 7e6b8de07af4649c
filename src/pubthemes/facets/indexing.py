"""What a record's own publication types and MeSH headings say of its study."""

from collections.abc import Iterable
from functools import cache

from pubthemes.facets.names import plain_words, type_key
from pubthemes.facets.scan import cue_phrases
from pubthemes.facets.species import HUMAN, known_species
from pubthemes.facets.study import AGE_GROUPS, Origin, Value
from pubthemes.records import Record
from pubthemes.text.tokens import memo

ANIMALS, IN_VITRO = "animals", "in vitro"
_STRAINS = {"mice": "mouse", "rats": "rat", "macaca": "non-human primate"}
_TYPED_DESIGNS = (
    *("protocol", "case report", "systematic review", "review", "randomised trial"),
    *("non-randomised trial", "observational study", "other"),
)
"""Of several types, the earliest here wins: a protocol is also typed as a randomised trial."""


class Indexing:
    """A record's types and headings, by what each means in data/indexing.txt."""

    def __init__(self, record: Record) -> None:
        self._types = dict(_meanings(record.publication_types))
        self._headings = dict(_meanings(record.mesh))

    def typed_design(self) -> tuple[Value, ...]:
        """The design that the publication types give."""
        return _values(_TYPED_DESIGNS, self._types, "types")[:1]

    def headed_design(self) -> tuple[Value, ...]:
        """The design that the headings give. Early MEDLINE had headings for types, too."""
        headings = self._headings
        if HUMAN in headings:
            designs = ("case report", "review", "qualitative study", "observational study")
            return _values(designs, headings, "mesh")[:1]
        if ANIMALS in headings and IN_VITRO not in headings:
            return (Value("animal study", "mesh", headings[ANIMALS]),)
        return ()

    def species(self) -> tuple[Value, ...]:
        """The species among the headings, humans first."""
        return _values(_species_names(), self._headings, "mesh")

    def ages(self) -> tuple[Value, ...]:
        """The age groups among the headings, youngest first."""
        return _values(AGE_GROUPS, self._headings, "mesh")


def _values(names: Iterable[str], found: dict[str, str], origin: Origin) -> tuple[Value, ...]:
    return tuple([Value(name, origin, found[name]) for name in filter(found.__contains__, names)])


def _meanings(terms: tuple[str, ...]) -> Iterable[tuple[str, str]]:
    """Last first, so that a dictionary of them keeps the first term with each meaning."""
    return zip(map(_meaning, reversed(terms)), reversed(terms), strict=True)


@memo
def _meaning(term: str) -> str:
    """A strain, such as "Mice, Inbred BALB C", means its species."""
    return _table().get(type_key(term)) or _STRAINS.get(" ".join(plain_words(term)[:1]), "")


@cache
def _table() -> dict[str, str]:
    headings = {type_key(one.heading): one.name for one in known_species().values()}
    return headings | {type_key(term): meaning for meaning, term in cue_phrases("indexing")}


@cache
def _species_names() -> list[str]:
    return [one.name for one in known_species().values()]
