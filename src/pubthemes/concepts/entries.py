"""A user's own vocabulary, and how it joins the built-in one."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from pubthemes.concepts.kinds import kind_named
from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.vocabulary import Vocabulary, built_in, index_names
from pubthemes.concepts.words import is_acronym, name_key, word_key, word_orders
from pubthemes.text.tokens import parts


@dataclass(frozen=True, slots=True)
class Entry:
    """A concept to add, or more names and parents for one that the vocabulary has."""

    id: str
    name: str
    """If empty: that of another entry or of the built-in concept with this id."""
    kind: str = ""
    """If empty: that of the concept with this id, else of its parents, else "disease"."""
    synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    """Ids or names."""


def full_id(id: str) -> str:
    """A MeSH id with its prefix, however it was written; any other id as it is."""
    mesh = re.fullmatch(r"(?:MESH:|MSH:)?([CD](?:\d{6}|\d{9}))", id.upper())
    return f"MESH:{mesh[1]}" if mesh else id


def by_facet(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries of each kind that is only a facet; under "", those that may shape themes.

    An entry with no kind goes with the others of its id, or else with its parents.
    """
    stated = {entry.id: entry.kind for entry in reversed(entries) if entry.kind}
    named = {entry.name.lower(): entry.id for entry in entries}
    children: dict[str, list[str]] = {}
    for entry in entries:
        for parent in entry.parents:
            children.setdefault(named.get(parent.lower(), parent), []).append(entry.id)
    ids = list(stated)
    for id in ids:  # Grows as it is read.
        for child in children.get(id, ()):
            if child not in stated:
                stated[child] = stated[id]
                ids.append(child)
    grouped: dict[str, list[Entry]] = {"": []}
    for entry in entries:
        kind = entry.kind or stated.get(entry.id, "disease")
        if kind_named(kind).shapes_themes:
            grouped[""].append(entry)
        else:
            grouped.setdefault(kind, []).append(_as_facet(entry, kind))
    return grouped


def _as_facet(entry: Entry, kind: str) -> Entry:
    """A facet's concept is never a built-in one, which counts in the themes, or another facet's."""
    if entry.id in built_in():
        name = entry.name or built_in().concept(entry.id).name
    elif entry.id.startswith("USER:"):
        name = entry.name or entry.id.removeprefix("USER:")
    else:
        return replace(entry, kind=kind)
    return replace(entry, id=f"USER:{kind}:{name}", name=name, kind=kind)


def extend(base: Vocabulary, entries: Sequence[Entry]) -> Vocabulary:
    """A copy of `base` with these entries. Their names win over any that it had."""
    names, acronyms = {}, dict(base.acronyms)
    # A concept's own name outranks another's synonym, and an earlier entry a later one.
    synonyms = [(name, entry.id) for entry in reversed(entries) for name in entry.synonyms]
    for name, id in [*synonyms, *((entry.name, entry.id) for entry in reversed(entries))]:
        if is_acronym(name):
            acronyms[name] = id
            if not name.isalnum():
                names[name_key(name)] = id
            continue
        punctuated = " ".join(map(word_key, parts(name))).strip()
        for key in {name_key(name), punctuated, *word_orders(name_key(name))} - {""}:
            names[key] = id

    own = {entry.id for entry in entries}
    index, endings = index_names(names, base.index, base.endings)
    bodily = base.bodily - own
    larger = replace(
        base, index=index, endings=endings, acronyms=acronyms, bodily=bodily, concepts={}
    )
    larger.concepts.update(_concepts(entries, larger))
    return larger


def parent_id(parent: str, own: Container[str], vocabulary: Vocabulary) -> str | None:
    """The concept that an entry's parent stands for, among the ids `own` and the vocabulary."""
    return parent if parent in own or parent in vocabulary else vocabulary.find(name_key(parent))


def _concepts(entries: Sequence[Entry], vocabulary: Vocabulary) -> dict[str, Concept]:
    grouped: dict[str, list[Entry]] = {}
    for entry in entries:
        grouped.setdefault(entry.id, []).append(entry)

    def parents(id: str) -> list[str]:
        given = (parent for entry in grouped.get(id, ()) for parent in entry.parents)
        found = filter(None, (parent_id(parent, grouped, vocabulary) for parent in given))
        return [*found, *(vocabulary.concept(id).ancestors if id in vocabulary else ())]

    def stated_kinds(id: str) -> tuple[str, ...]:
        known = vocabulary.concept(id).kinds if id in vocabulary else ()
        stated = [entry.kind for entry in grouped.get(id, ()) if entry.kind]
        return tuple(sorted({*known, *stated}))

    above = {id: parents(id) for id in grouped}
    concepts = {}
    for id, own in grouped.items():
        lineage, seen = [id], {id}
        for each in lineage:  # Grows as it is read: nearest first, and safe from cycles.
            for parent in above[each] if each in above else parents(each):
                if parent not in seen:
                    seen.add(parent)
                    lineage.append(parent)
        kinds = next(filter(None, map(stated_kinds, lineage)), ("disease",))
        known = vocabulary.concept(id).name if id in vocabulary else id
        name = next((entry.name for entry in own if entry.name), known)
        concepts[id] = Concept(id, name, kinds, tuple(sorted(lineage[1:])))
    return concepts
