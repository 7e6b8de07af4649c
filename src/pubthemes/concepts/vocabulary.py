"""The concepts that can be found, and an index of their names."""

import gzip
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.words import keys_by_number, name_key, padded_parts, word_key
from pubthemes.text.batch import Batch
from pubthemes.text.tokens import memo

UNLISTED = "TEXT:"
"""Starts the id of a disease that no source lists. The rest of the id is its name."""
TAIL = ""
"""In the index: not a name, but the last two or more words of one."""
NOTHING = "-"
"""In the index: a phrase such as "tumor necrosis factor", which hides the names inside it."""
HEAD = "?"
"""In the index: a word such as "syndrome", which names a disease only with the words before it."""
ALONE = "*"
"""Among the words before a name's last: there is none."""
_NONE: frozenset[str] = frozenset()


def index_names(
    names: Mapping[str, str], index: Mapping[str, str], endings: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """A vocabulary's `index` and `endings` with more names, given as keys and their ids."""
    larger = {**index, **names}
    before: dict[str, set[str]] = {}
    for key in names:
        *_, previous, last = [ALONE, *key.split(" ")]
        if last not in before:
            before[last] = set(endings[last].split(" ")) if last in endings else set()
        before[last].add(previous)
        # Its tails let a name be read from its last word back.
        while " " in (key := key.partition(" ")[2]):
            larger.setdefault(key, TAIL)
    return larger, {**endings, **{last: " ".join(sorted(words)) for last, words in before.items()}}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Names and concepts. A concept's row is parsed when it is first asked for."""

    index: Mapping[str, str]
    """From the key of a name to the id of its concept."""
    endings: Mapping[str, str]
    """From each word that ends a name to the words just before it, with spaces between."""
    rows: Mapping[str, str]
    acronyms: Mapping[str, str]
    """Names that count only in their own letter case, such as "AIDS"."""
    sites: frozenset[str]
    """The keys of parts of the body."""
    qualifiers: frozenset[str]
    """The keys of words that narrow a disease: "familial", "ischemic"."""
    bodily: frozenset[str]
    """The ids of drugs that the body also makes or holds, such as insulin and potassium."""
    concepts: dict[str, Concept] = field(default_factory=dict)

    def __contains__(self, id: str) -> bool:
        return id in self.rows or id in self.concepts

    @cached_property
    def site_ends(self) -> frozenset[str]:
        """The last word of each site."""
        return frozenset(site.rpartition(" ")[2] for site in self.sites)

    def name_ends(self, batch: Batch) -> list[list[int]]:
        """In each `Passage`, the words at which a name of one word, or its last two, could end.

        That rules out most words far faster than the large index could.
        """
        tokens, keys = batch.once(padded_parts), batch.once(keys_by_number)
        ends = np.flatnonzero(tokens.values(self._ends_a_name, bool))
        before = tokens.numbering.column(self._words_before)[tokens.numbers[ends]].tolist()
        follows = map(frozenset.__contains__, before, keys[tokens.numbers[ends - 1]].tolist())
        is_name = tokens.numbering.column(self._is_name, bool)[tokens.numbers[ends]]
        return tokens.positions(ends[is_name | np.fromiter(follows, bool, len(ends))])

    def acronym_places(self, batch: Batch) -> list[list[int]]:
        """In each `Passage`, the words that are among `acronyms`."""
        tokens = batch.once(padded_parts)
        return tokens.positions(tokens.where(self._is_acronym))

    # A `Numbering` keeps a function's values for as long as the function lives.
    @cached_property
    def _words_before(self) -> Callable[[str], frozenset[str]]:
        endings = self.endings
        of_key = memo(lambda key: frozenset(endings[key].split(" ")))
        return lambda word: of_key(key) if (key := word_key(word)) in endings else _NONE

    @cached_property
    def _ends_a_name(self) -> Callable[[str], bool]:
        return lambda word: word_key(word) in self.endings

    @cached_property
    def _is_name(self) -> Callable[[str], bool]:
        return lambda word: ALONE in self._words_before(word)

    @cached_property
    def _is_acronym(self) -> Callable[[str], bool]:
        return self.acronyms.__contains__

    def find(self, key: str) -> str | None:
        """The id of the concept that has a name with this key."""
        id = self.index.get(key, TAIL)
        return None if id in (TAIL, NOTHING, HEAD) else id

    def concept(self, id: str) -> Concept:
        """The concept of an id. Raises KeyError if there is none."""
        if concept := self.concepts.get(id):
            return concept
        if id.startswith(UNLISTED):
            return self._unlisted(id)
        name, kinds, general, ancestors = self.rows[id].split("\t")
        concept = Concept(id, name, tuple(kinds.split()), tuple(ancestors.split()), bool(general))
        self.concepts[id] = concept
        return concept

    def lineage(self, id: str | None) -> tuple[str, ...]:
        """A concept's id and those of its ancestors."""
        return (id, *self.concept(id).ancestors) if id else ()

    def _unlisted(self, id: str) -> Concept:
        """ "Cerebellar malformation" is filed under the diseases of its site."""
        name = id.removeprefix(UNLISTED)
        site = name_key(name).rpartition(" ")[0]
        above = self.find(f"{site} disease") if site in self.sites else None
        return Concept(id, name[:1].upper() + name[1:], ("disease",), self.lineage(above))


EMPTY = Vocabulary({}, {}, {}, {}, _NONE, _NONE, _NONE)


@cache
def built_in() -> Vocabulary:
    """The vocabulary that ships with the package; data/SOURCES.md describes it."""
    words = json.loads(_unpack("words.json.gz"))
    return Vocabulary(
        index=_pairs("names.txt.gz"),
        endings=_pairs("endings.txt.gz"),
        rows=_pairs("concepts.txt.gz"),
        acronyms=words["acronyms"],
        sites=frozenset(words["sites"]),
        qualifiers=frozenset(words["qualifiers"]),
        bodily=frozenset(words["bodily"]),
    )


def _unpack(name: str) -> str:
    return gzip.decompress(files("pubthemes.concepts").joinpath("data", name).read_bytes()).decode()


def _pairs(name: str) -> dict[str, str]:
    """Keys and values on alternate lines load with no loop in Python."""
    lines = iter(_unpack(name).split("\n"))
    return dict(zip(lines, lines, strict=True))
