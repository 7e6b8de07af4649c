"""Seeded themes: finding the papers that mention a user's terms, from which a theme grows."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.text.stopwords import is_telling
from pubthemes.themes.consensus import min_size
from pubthemes.themes.features import Features
from pubthemes.themes.matrix import BROADER, CONCEPT
from pubthemes.themes.typed_terms import concepts_of, words_of

_ENDING = re.compile(r"(?<=\w{4})([ae]nc[ey]|[ae]nt|ation|ion|ive|ical|ic|ia|al|ing|ed|[aey])$")
"""What "pregnant" and "pregnancy", or "laparoscopy" and "laparoscopic", differ by."""
_WHOLE_SET = 0.9
_USUAL_PHRASE = 5
_MANY_STRESS = 30
"""Where this many papers stress a seed's terms, it starts without those that only mention them."""


@dataclass(frozen=True)
class Seed:
    """A user's title and terms, and what they match in one set of papers."""

    title: str
    terms: tuple[str, ...]
    keys: tuple[str, ...]
    """The words and concepts that the terms stand for."""
    rows: np.ndarray
    """The papers that it starts from. None mentions another seed's terms more."""


def plant_seeds(
    features: Features, wanted: Sequence[tuple[str, Sequence[str]]]
) -> tuple[list[Seed], list[str]]:
    """The seeds that can make a theme, and a note on each of the others."""
    total, smallest = len(features.records), min_size(len(features.records))
    matches = [match_terms(features, terms) for _, terms in wanted]
    counts = np.array([mentions for _, mentions in matches]).reshape(len(wanted), total)
    papers = np.count_nonzero(counts, axis=1)
    usable = (papers >= smallest) & (papers <= _WHOLE_SET * total)
    counts[(counts == 1) & (np.sum(counts > 1, axis=1, keepdims=True) >= _MANY_STRESS)] = 0
    # Of two seeds that a paper mentions equally, the narrower one takes it.
    claims = np.where(counts > 0, counts + 1 / (1 + papers[:, None]), 0) * usable[:, None]
    seeds, notes = [], []
    for number, (title, terms) in enumerate(wanted):
        rows = np.flatnonzero((claims[number] > 0) & (claims.argmax(axis=0) == number))
        if len(rows) >= smallest:
            seeds.append(Seed(title, tuple(terms), matches[number][0], rows))
        else:
            notes.append(no_theme(title, _why_not(int(papers[number]), total, smallest)))
    return seeds, notes


def no_theme(title: str, reason: str) -> str:
    """What the user is told of a seed that came to nothing."""
    return f'The seed "{title}" made no theme: {reason}.'


def _why_not(papers: int, total: int, smallest: int) -> str:
    if papers < smallest:
        return f"fewer than {smallest} papers mention its terms"
    if papers > _WHOLE_SET * total:
        return f"nearly all the papers mention its terms ({papers:,} of {total:,})"
    return "other seeds took the papers that mention its terms"


def unseeded(rows: np.ndarray, seeds: Sequence[Seed]) -> np.ndarray:
    """Those of the rows that no seed has."""
    return np.setdiff1d(rows, np.concatenate([rows[:0], *(seed.rows for seed in seeds)]))


def match_terms(features: Features, terms: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The keys that the terms stand for, and each paper's mentions; a title's count twice."""
    matrix, corpus = features.matrix, features.corpus
    column = {key: number for number, key in enumerate(matrix.keys)}
    families = _families([matrix.keys[word] for word in np.flatnonzero(matrix.is_word)])
    stressed = (matrix.counts + matrix.in_title).tocsc()

    def mentions(keys: Sequence[str]) -> np.ndarray:
        return np.asarray(stressed[:, [column[key] for key in keys if key in column]].sum(axis=1))

    keys, total = set(), np.zeros(len(matrix))
    for term in terms:
        words, ids = words_of(term), concepts_of(term)
        phrase = " ".join(words)
        short = [short for short, long in corpus.long_forms.items() if long == phrase]
        forms = [families.get(_ENDING.sub("", word), []) for word in words if is_telling(word)]
        by_words = np.min([mentions(own) for own in forms] or [np.zeros(len(matrix))], axis=0)
        # The words may lie apart only if the phrase itself is too rare to make a theme.
        if phrase in corpus.column and len(words) > 1:
            own = [corpus.column[phrase]]
            as_phrase = (corpus.counts[:, own] + corpus.in_title[:, own]).sum(axis=1)
            by_words = as_phrase if np.count_nonzero(as_phrase) >= _USUAL_PHRASE else by_words
        named = [BROADER + id for id in ids]
        total += np.max([by_words, mentions(named), mentions(short)], axis=0)
        keys |= {*named, *short, *(CONCEPT + id for id in ids)}.union(*forms)
    return tuple(sorted(keys)), total


def _families(words: Sequence[str]) -> Mapping[str, list[str]]:
    families = defaultdict(list)
    for word in words:
        families[_ENDING.sub("", word)].append(word)
    return families
