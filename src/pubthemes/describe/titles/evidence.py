"""How far each paper is about a phrase, a concept or a topic."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce

import numpy as np
from scipy.sparse import csc_array, csr_array

from pubthemes.concepts.kinds import kind_named
from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.table import ConceptTable
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key
from pubthemes.describe.titles.topics import Topics
from pubthemes.describe.titles.weights import IN_TITLE, paper_weights
from pubthemes.describe.titles.words import ENDINGS, Keys
from pubthemes.text.phrases import LONGEST
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

_FAIR_SHARE = 0.25
"""A word or concept in fewer of a theme's papers is not even tried."""
_NEARLY_ALL = 0.85
"""A class is too broad if one member has this share of its papers."""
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
        corpus, table = self._corpus, self._table = features.corpus, features.concepts
        self.has_abstract = np.array([bool(record.abstract) for record in features.records])
        untitled = np.diff(corpus.in_title.indptr) == 0
        lineage = _lineage(table)
        self._terms = paper_weights(corpus.counts, corpus.in_title, untitled)
        self._concepts = paper_weights(table.counts @ lineage, table.in_title @ lineage, untitled)
        self._by_term, self._by_concept = self._terms.tocsc(), self._concepts.tocsc()
        self._concept_column = {one.id: column for column, one in enumerate(table.concepts)}
        self._words = [term for term in corpus.terms if " " not in term]
        self.topics = Topics(features, self._words, lineage)
        self.of_phrase = lru_cache(_REMEMBERED)(self._of_phrase)
        self._of_word = lru_cache(_REMEMBERED)(self._of_relatives)
        self._name_of_class = cache(self._name_in_use)

    def _of_phrase(self, keys: Keys, concept: Concept | None = None) -> np.ndarray:
        """The most that the phrase, its words apart, a synonym or a narrower concept gives."""
        found = [self._of_terms([" ".join(keys)])]
        if words := list(map(self._of_word, self._pieces(keys))):
            apart = reduce(np.minimum, words)
            can_be_exact = 1 < len(keys) <= LONGEST and STOP_WORDS.isdisjoint(keys)
            found.append(apart - apart // 4 if can_be_exact else apart)
        if concept and not _narrows(keys, concept):
            found.append(self.of_concept(concept) // 2)
        return reduce(np.maximum, found)

    def of_concept(self, concept: Concept) -> np.ndarray:
        """A narrower concept counts too."""
        column = self._concept_column.get(concept.id)
        return _best_of(self._by_concept, [] if column is None else [column])

    def common_words(self, rows: np.ndarray) -> set[str]:
        """The words in a fair share of some papers. No other can be in a true title."""
        columns, _ = _common(self._terms, rows)
        return {term for c in columns.tolist() if " " not in (term := self._corpus.terms[c])}

    def untitled_terms(self, rows: np.ndarray, count: int) -> list[str]:
        """Of the terms that most set some papers apart, as written, those that few titles have."""
        columns, papers = _common(self._terms, rows)
        best = np.argsort(-(papers**2) / self._corpus.papers_with[columns], kind="stable")
        return [
            self._corpus.labels[column]
            for column in columns[best[2 * papers[best] >= len(rows)][:count]].tolist()
            if np.mean(_best_of(self._by_term, [column])[rows] == IN_TITLE) < _FAIR_SHARE
        ]

    def classes(self, rows: np.ndarray) -> Iterator[tuple[Concept, str]]:
        """The concepts that a fair share of some papers fall under, with the authors' names."""
        columns, papers = _common(self._concepts, rows)
        by_size = sorted(zip(papers.tolist(), columns.tolist(), strict=True))
        concepts = self._table.concepts
        of_largest_member = {id: count for count, c in by_size for id in concepts[c].ancestors}
        for count, column in by_size:
            is_too_broad = of_largest_member.get(concepts[column].id, 0) >= _NEARLY_ALL * count
            if not is_too_broad and (name := self._name_of_class(column)):
                yield concepts[column], name

    def spelled_out(self, keys: Keys) -> Keys:
        """The keys, and those of the long form of any abbreviation among them."""
        long_forms = self._corpus.long_forms
        return (*keys, *(word for key in keys for word in long_forms.get(key, "").split()))

    def _name_in_use(self, column: int) -> str:
        """The authors' name: "gastrointestinal cancers" for "Gastrointestinal neoplasms"."""
        corpus, concept = self._corpus, self._table.concepts[column]
        if concept.general or not role_of(concept) or not (keys := keys_of(concept.name)):
            return ""
        alike = np.arange(*(bisect_left(corpus.terms, keys[0] + end) for end in ("", "!")))
        commonest = alike[np.argsort(-corpus.papers_with[alike], kind="stable")]
        for term in commonest[corpus.lengths[commonest] == len(keys)].tolist():
            if corpus.terms[term] == " ".join(keys):
                return concept.name
            if concept_named(corpus.labels[term]) == concept:
                return corpus.labels[term]
        return ""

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
        weights = self._of_terms([word, *(one for one in relatives if stems(one) & stems(word))])
        if long_form := self._corpus.long_forms.get(word):
            return np.maximum(weights, self._of_terms([long_form]) // 2)
        return weights

    def _of_terms(self, terms: Iterable[str]) -> np.ndarray:
        column = self._corpus.column
        return _best_of(self._by_term, {column[term] for term in terms if term in column})


def _lineage(table: ConceptTable) -> csr_array:
    """The search's own subject is in no class, or every paper on COVID-19 would be on pneumonia."""
    lineage = table.lineage().astype(np.int32)
    papers = np.bincount(table.counts.indices, minlength=len(table.concepts))
    rows = np.repeat(np.arange(len(papers)), np.diff(lineage.indptr))
    lineage.data[(2 * papers[rows] > table.counts.shape[0]) & (lineage.indices != rows)] = 0
    lineage.eliminate_zeros()
    return lineage


def _narrows(keys: Keys, concept: Concept) -> bool:
    """The vocabulary has "high-grade glioma" as a name of glioma, yet not every glioma is one."""
    return any(concept_named(" ".join(keys[at:])) == concept for at in range(1, len(keys)))


def _common(matrix: csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns that a fair share of some rows have, and how many have each."""
    bounds = zip(matrix.indptr[rows].tolist(), matrix.indptr[rows + 1].tolist(), strict=True)
    held = np.concatenate([matrix.indices[start:stop] for start, stop in bounds])
    columns, papers = np.unique(held, return_counts=True)
    is_common = papers >= _FAIR_SHARE * len(rows)
    return columns[is_common], papers[is_common]


def _best_of(matrix: csc_array, columns: Iterable[int]) -> np.ndarray:
    best = np.zeros(matrix.shape[0], np.uint8)
    for at, column in enumerate(columns):
        held = slice(matrix.indptr[column], matrix.indptr[column + 1])
        rows, weights = matrix.indices[held], matrix.data[held]
        best[rows] = np.maximum(best[rows], weights) if at else weights
    return best
