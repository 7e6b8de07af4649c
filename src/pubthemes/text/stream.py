"""Papers as one array of numbered words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from sys import intern

import numpy as np

from pubthemes.records import Record
from pubthemes.text.boilerplate import clean_title, without_markup
from pubthemes.text.document import Document, as_document
from pubthemes.text.language import english_part
from pubthemes.text.stopwords import NUMBERED, STOP_WORDS, is_telling
from pubthemes.text.tokens import HYPHENS, chunk_words, fold, memo

BREAK = 0
"""Stands for punctuation and stop words, which no phrase crosses."""
_UNITS = frozenset("day week month year hour h minute min fold mg item point ml mm cm".split())
_POSSESSIVE = ("'s", "’s")
_JOINERS = frozenset((*HYPHENS, *_POSSESSIVE, "'", "’"))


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
        lengths = self.sizes.sum(axis=1)
        shifts = np.cumsum(lengths)[papers] - np.cumsum(lengths[papers])
        tokens = self.tokens[np.repeat(shifts, lengths[papers]) + np.arange(lengths[papers].sum())]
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
    """Number the words of each paper. A defined abbreviation is joined by its long form.

    Python handles each distinct chunk once, and NumPy puts its words wherever it stands.
    """
    chunk_number: dict[str, int] = defaultdict(count().__next__)
    word_number: dict[str, int] = defaultdict(count(BREAK + 1).__next__, {"": BREAK})
    chunks: list[int] = []
    ends = []
    definitions: list[list[tuple[str, str]]] = []
    expansions: dict[tuple[int, int], list[int]] = {}
    for paper, document in enumerate(map(as_document, papers)):
        for part in _prose(document):
            chunks += map(chunk_number.__getitem__, f"{part} .".split())
            ends.append(len(chunks))
        definitions.append([])
        for short, long, _, _ in document.abbreviations:
            words = list(chain.from_iterable(map(_spellings, long.split())))
            definitions[-1].append((fold(short), " ".join(map(_key, filter(None, words)))))
            numbers = [BREAK, *map(word_number.__getitem__, words)]
            # The short form stays, to match the papers that use it with no definition.
            for word in map(word_number.__getitem__, _short_spellings(short)):
                expansions[paper, word] = [word, *numbers]

    spelled = list(map(_spellings, chunk_number))
    tokens, bounds = _substituted(
        np.array(chunks, np.int32),
        np.array([0, *ends]),
        np.fromiter(map(word_number.__getitem__, chain.from_iterable(spelled)), np.int32),
        np.fromiter(map(len, spelled), np.int32),
    )
    if expansions:
        tokens, bounds = _expanded(tokens, bounds, expansions, len(word_number))
    sizes = np.diff(bounds).reshape(-1, 2)
    return Stream(list(word_number), list(map(_key, word_number)), tokens, sizes, definitions)


def _prose(document: Document) -> Iterator[str]:
    """The title and the abstract, without what is boilerplate, negated or in another language."""
    text, title = document.text, document.record.title
    if document.negated:
        text = _blanked(text, document.negated)
        title = text[: document.title_end]
    kept = [
        text[start:end]
        for start, end, _, boilerplate, foreign in document.sentences
        if not (boilerplate or foreign)
    ]
    for part in (english_part(clean_title(title)), " . ".join(kept)):
        yield part.lower() if part.isupper() and " " in part else part


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """With a comma and spaces in the place of each span, so that offsets hold."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], ",".ljust(end - start)
        done = end
    return "".join(pieces) + text[done:]


def _substituted(
    items: np.ndarray, bounds: np.ndarray, runs: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each item replaced by the run of its number, and where `bounds` among the items then fall.

    `runs` holds all the runs, end to end.
    """
    sizes = lengths[items]
    ends = np.cumsum(sizes)
    places = np.repeat(np.cumsum(lengths)[items] - ends, sizes)
    return runs[places + np.arange(len(places))], np.append(0, ends)[bounds]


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
    return _substituted(tokens, bounds, runs, np.append(np.ones(words, int), list(map(len, longs))))


@memo
def _spellings(chunk: str) -> tuple[str, ...]:
    """A chunk's words as `Stream.spellings` has them, with "" for each break."""
    words = chunk_words(without_markup(chunk) if "<" in chunk else chunk)
    if _JOINERS.isdisjoint(words):
        return tuple(map(_kept, words))
    spellings: list[str] = []
    hyphen = ""
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        if word in _POSSESSIVE:
            spellings[-1] = spellings[-1] and spellings[-1].removesuffix("'s") + "'s"
        elif word in HYPHENS and before[-1:].isalnum() and after[:1].isalnum():
            hyphen = "-"
        elif after or word not in "'’":
            spellings.append(_kept(word) and hyphen + word)
            hyphen = ""
    return tuple(spellings)


@memo
def _short_spellings(short: str) -> tuple[str, ...]:
    """The ways to write an abbreviation of one word."""
    stem = short.removesuffix("s")
    if len(chunk_words(stem)) != 1:
        return ()
    return tuple(each for each in (stem, f"{stem}s", f"-{stem}") if _kept(each.lstrip("-")))


@memo
def _kept(word: str) -> str:
    """The word, or "" if it is a mark, a stop word or a quantity."""
    key = word[0].isalnum() and word != "a" and fold(word)
    return word if key and key not in STOP_WORDS and not _is_quantity(key) else ""


@memo
def _key(spelling: str) -> str:
    return fold(spelling.removeprefix("-").removesuffix("'s"))


def _is_quantity(key: str) -> bool:
    """True for "0.05", "120" and "12-week"; a number up to 99 may be part of a name."""
    if not key[0].isdigit():
        return False
    rest = key.lstrip("0123456789.,").removesuffix("s")
    return rest in _UNITS or rest in ("th", "st", "nd", "rd") or (not rest and len(key) > 2)
