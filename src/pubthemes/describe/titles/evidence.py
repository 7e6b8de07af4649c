"""How far each paper is about a phrase or a topic."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce

import numpy as np
from scipy.sparse import csc_array

from pubthemes.concepts.kinds import kind_named
from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key
from pubthemes.describe.titles.topics import Topics
from pubthemes.describe.titles.weights import paper_weights
from pubthemes.describe.titles.words import ENDINGS, Keys
from pubthemes.text.phrases import LONGEST
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.themes.features import Features

_FAIR_SHARE = 0.25
"""A word in fewer of a theme's papers is not even tried."""
_SHORTEST_STEM = 4
"""With fewer letters, unrelated words would be relatives: "ratio" and "rating"."""
_REMEMBERED = 2000
"""Phrases, and words, whose weights are kept. Each takes a byte for every paper."""


@lru_cache(maxsize=1 << 14)
def concept_named(text: str) -> Concept | None:
    """The concept of the vocabulary that a whole phrase names."""
    vocabulary = built_in()
    id = vocabulary.find(name_key(text)) or vocabulary.acronyms.get(text)
    return vocabulary.concept(id) if id and id in vocabulary else None


def role_of(concept: Concept) -> str | None:
    """Whether a concept is an "intervention" or a "condition"."""
    return next(filter(None, (kind_named(kind).title_role for kind in concept.kinds)), None)


@lru_cache(maxsize=1 << 14)
def stems(word: str) -> frozenset[str]:
    """What is left of a word without an ending. Words that share a stem are relatives."""
    bare = {word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending)}
    return frozenset({word, *(stem for stem in bare if len(stem) >= _SHORTEST_STEM)})


class Evidence:
    """Gives weights: one for each paper, 0 if it does not mention the phrase."""

    def __init__(self, features: Features) -> None:
        corpus, table = features.corpus, features.concepts
        self._corpus = corpus
        self.has_abstract = np.array([bool(record.abstract) for record in features.records])
        untitled = np.diff(corpus.in_title.indptr) == 0
        lineage = table.lineage().astype(np.int32)
        self._terms = paper_weights(corpus.counts, corpus.in_title, untitled)
        concepts = paper_weights(table.counts @ lineage, table.in_title @ lineage, untitled)
        self._by_term, self._by_concept = self._terms.tocsc(), concepts.tocsc()
        self._concept_column = {one.id: column for column, one in enumerate(table.concepts)}
        self._words = [term for term in corpus.terms if " " not in term]
        self.topics = Topics(features, self._words, lineage)
        self.of_phrase = lru_cache(_REMEMBERED)(self._of_phrase)
        self._of_word = lru_cache(_REMEMBERED)(self._of_relatives)

    def _of_phrase(self, keys: Keys, concept: Concept | None = None) -> np.ndarray:
        """The most that the phrase, its words apart, a synonym or a narrower concept gives."""
        found = [self._of_terms([" ".join(keys)])]
        if words := list(map(self._of_word, self._pieces(keys))):
            apart = reduce(np.minimum, words)
            can_be_exact = 1 < len(keys) <= LONGEST and STOP_WORDS.isdisjoint(keys)
            found.append(apart - apart // 4 if can_be_exact else apart)
        if concept and concept.id in self._concept_column:
            found.append(_best_of(self._by_concept, [self._concept_column[concept.id]]) // 2)
        return reduce(np.maximum, found)

    def common_words(self, rows: np.ndarray) -> set[str]:
        """The words in a fair share of some papers. No other can be in a true title."""
        starts, held = self._terms.indptr, self._terms.indices
        bounds = zip(starts[rows].tolist(), starts[rows + 1].tolist(), strict=True)
        found = np.concatenate([held[start:stop] for start, stop in bounds])
        columns, papers = np.unique(found, return_counts=True)
        common = columns[papers >= _FAIR_SHARE * len(rows)].tolist()
        return {term for column in common if " " not in (term := self._corpus.terms[column])}

    def spelled_out(self, keys: Keys) -> Keys:
        """The keys, and those of the long form of any abbreviation among them."""
        long_forms = self._corpus.long_forms
        return (*keys, *(word for key in keys for word in long_forms.get(key, "").split()))

    def _pieces(self, keys: Keys) -> Iterator[str]:
        """A phrase's words. One that is no term alone, such as "low", goes with a neighbour."""
        for at, key in enumerate(keys):
            if is_telling(key) and key not in STOP_WORDS:
                yield key
            elif key not in STOP_WORDS:
                yield " ".join(keys[at : at + 2] if at + 1 < len(keys) else keys[-2:])

    def _of_relatives(self, word: str) -> np.ndarray:
        """With the words that have one of its stems and another ending."""
        stem, words = min(stems(word), key=len), self._words
        alike = words[bisect_left(words, stem) : bisect_left(words, f"{stem}~")]
        relatives = alike if len(stem) >= _SHORTEST_STEM else []
        return self._of_terms([word, *(one for one in relatives if stems(one) & stems(word))])

    def _of_terms(self, terms: Iterable[str]) -> np.ndarray:
        column = self._corpus.column
        return _best_of(self._by_term, {column[term] for term in terms if term in column})


def _best_of(matrix: csc_array, columns: Iterable[int]) -> np.ndarray:
    best = np.zeros(matrix.shape[0], np.uint8)
    for at, column in enumerate(columns):
        held = slice(matrix.indptr[column], matrix.indptr[column + 1])
        rows, weights = matrix.indices[held], matrix.data[held]
        best[rows] = np.maximum(best[rows], weights) if at else weights
    return best
