"""Papers as one array of numbered words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise
from sys import intern

import numpy as np

from pubthemes.records import Record
from pubthemes.text.document import Document, Documents, batches
from pubthemes.text.numbering import Numbering, lengths, running, substitute
from pubthemes.text.prose import prose, spelled
from pubthemes.text.spellings import (
    BREAK,
    ends_in_break,
    short_spellings,
    spelling_key,
)
from pubthemes.text.stopwords import NUMBERED, is_telling
from pubthemes.text.tokens import fold


class Lexicon:
    """The distinct keys of some spellings, sorted, and what kind of word each is."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = sorted(set(keys))
        number = dict(zip(self.keys, count()))
        self.of_spelling = np.fromiter(map(number.__getitem__, keys), np.int32)
        self.is_telling = np.fromiter(map(is_telling, self.keys), bool)
        self.is_number = np.fromiter(map(str.isdigit, self.keys), bool)
        self.takes_number = np.fromiter(map(NUMBERED.__contains__, self.keys), bool)
        self.article = number.get("a", -1)


@dataclass(frozen=True)
class Stream:
    """The words of some papers, each title followed by its abstract."""

    spellings: list[str]
    """Each word as written, with a leading "-" where a hyphen joins it to the word before."""
    keys: list[str]
    """The folded form of each spelling."""
    tokens: np.ndarray
    sizes: np.ndarray
    """The number of tokens in each title and each abstract, papers by 2."""
    definitions: list[list[tuple[str, str]]]
    """For each paper, the keys of each abbreviation that it defines, and of the long form."""

    @cached_property
    def lexicon(self) -> Lexicon:
        """Kept, as a shard's words are counted several times."""
        return Lexicon(self.keys)

    def rows(self, papers: np.ndarray) -> "Stream":
        """Some of the papers, with only the spellings that they use."""
        tokens, _ = substitute(papers, self.tokens, running(self.sizes.sum(axis=1)))
        used = np.zeros(len(self.keys), bool)
        used[BREAK] = used[tokens] = True
        kept = np.flatnonzero(used).tolist()
        return Stream(
            [self.spellings[word] for word in kept],
            [self.keys[word] for word in kept],
            (np.cumsum(used, dtype=np.int32) - 1)[tokens],
            self.sizes[papers],
            [self.definitions[paper] for paper in papers.tolist()],
        )

    @staticmethod
    def join(streams: "Sequence[Stream]") -> "Stream":
        """One stream of all the papers, in order."""
        if len(streams) == 1:
            return streams[0]
        key_of: dict[str, str] = {}
        for stream in streams:
            key_of.update(zip(stream.spellings, stream.keys, strict=True))
        number = {spelling: index for index, spelling in enumerate(key_of)}
        tokens = [
            np.fromiter(map(number.__getitem__, stream.spellings), np.int32)[stream.tokens]
            for stream in streams
        ]
        return Stream(
            # Shards then share their words, also those that came from another process.
            list(map(intern, key_of)),
            list(map(intern, key_of.values())),
            np.concatenate(tokens),
            np.concatenate([stream.sizes for stream in streams]),
            [paper for stream in streams for paper in stream.definitions],
        )


def read_words(papers: Iterable[Record | Document]) -> Stream:
    """Number the words of each paper. A defined abbreviation is joined by its long form."""
    return Stream.join(list(map(_read, batches(papers))))


def _read(documents: Documents) -> Stream:
    spellings = Numbering()
    spellings.numbers([""])
    tokens, bounds = prose(documents, spellings)
    defined = [(n, one) for n, each in enumerate(documents) for one in each.abbreviations]
    texts = list(dict.fromkeys(one.long for _, one in defined))
    runs, edges = spelled(texts, spellings)
    long_forms = dict(zip(texts, _lists(runs.tolist(), edges), strict=True))
    shorts = list(dict.fromkeys(form for _, one in defined for form in short_spellings(one.short)))
    number = dict(zip(shorts, spellings.numbers(shorts).tolist(), strict=True))
    written = spellings.strings.tolist()
    keys = list(map(spelling_key, written))

    definitions: list[list[tuple[str, str]]] = [[] for _ in documents]
    expansions: dict[tuple[int, int], list[int]] = {}
    for paper, (short, long, _, _) in defined:
        words = long_forms[long][: None if ends_in_break(long) else -1]
        definitions[paper].append((fold(short), " ".join([keys[word] for word in words if word])))
        # The short form stays, to match the papers that use it with no definition.
        for word in map(number.__getitem__, short_spellings(short)):
            expansions[paper, word] = [word, BREAK, *words]
    if expansions:
        tokens, bounds = _expanded(tokens, bounds, expansions, len(keys))
    return Stream(written, keys, tokens, np.diff(bounds).reshape(-1, 2), definitions)


def _lists(items: list[int], edges: np.ndarray) -> list[list[int]]:
    return [items[start:end] for start, end in pairwise(edges.tolist())]


def _expanded(
    tokens: np.ndarray, bounds: np.ndarray, expansions: dict[tuple[int, int], list[int]], words: int
) -> tuple[np.ndarray, np.ndarray]:
    """Apply `expansions`, which has the words that replace a given word in a given paper."""
    pairs = sorted(expansions)
    papers, shorts = np.array(pairs).T
    codes = papers * words + shorts
    at = np.flatnonzero(np.isin(tokens, shorts, kind="table"))
    used = (np.searchsorted(bounds[::2], at, "right") - 1) * words + tokens[at]
    which = np.searchsorted(codes, used) % len(codes)
    defined = codes[which] == used
    tokens[at[defined]] = words + which[defined]
    longs = [expansions[pair] for pair in pairs]
    runs = np.fromiter(chain(range(words), *longs), np.int32)
    tokens, edges = substitute(
        tokens, runs, running(np.append(np.ones(words, int), lengths(longs)))
    )
    return tokens, edges[bounds]
