"""The concepts that can be found, and an index of their names."""

import gzip
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from pubthemes.concepts.mentions import Concept

UNLISTED = "TEXT:"
"""Starts the id of a disease that no vocabulary lists. The rest of the id is its name."""
TAIL = ""
"""In the index: not a name, but the last words of one."""
NOTHING = "-"
"""In the index: a phrase such as "tumor necrosis factor", which hides the names inside it."""


def add_name(index: dict[str, str], key: str, id: str) -> None:
    """Enter a name's key, and each of its tails so that it can be read from its last word back."""
    index[key] = id
    while key := key.partition(" ")[2]:
        index.setdefault(key, TAIL)


class Vocabulary:
    """`index` maps name keys to concept ids. A concept's row is parsed when first asked for."""

    def __init__(self, index: dict[str, str], rows: dict[str, str]) -> None:
        self.index = index
        self._rows = rows
        self._concepts: dict[str, Concept] = {}

    def __contains__(self, id: str) -> bool:
        return id in self._rows or id in self._concepts

    def concept(self, id: str) -> Concept:
        """The concept of an id. Raises KeyError if there is none."""
        if concept := self._concepts.get(id):
            return concept
        if id not in self._rows and id.startswith(UNLISTED):
            return Concept(id, id.removeprefix(UNLISTED), ("disease",))
        name, kinds, general, ancestors = self._rows[id].split("\t")
        concept = Concept(id, name, tuple(kinds.split()), tuple(ancestors.split()), bool(general))
        self._concepts[id] = concept
        return concept

    def extended(self, concepts: Iterable[Concept], keys: dict[str, str]) -> "Vocabulary":
        """A copy with more concepts and names, which win over any that it had."""
        larger = Vocabulary(dict(self.index), self._rows)
        larger._concepts = self._concepts | {concept.id: concept for concept in concepts}
        for key, id in keys.items():
            add_name(larger.index, key, id)
        return larger


@cache
def built_in() -> Vocabulary:
    """The vocabulary that ships with the package; data/SOURCES.md describes it."""
    return Vocabulary(_pairs("names.txt.gz"), _pairs("concepts.txt.gz"))


def _pairs(name: str) -> dict[str, str]:
    """Keys and values on alternate lines load with no loop in Python."""
    packed = files("pubthemes.concepts").joinpath("data", name).read_bytes()
    lines = iter(gzip.decompress(packed).decode().split("\n"))
    return dict(zip(lines, lines, strict=True))
