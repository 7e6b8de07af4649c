"""How far each paper is about a phrase."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce

import numpy as np
from scipy.sparse import csc_array, csr_array

from pubthemes.concepts.kinds import kind_named
from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key
from pubthemes.describe.titles.words import ASPECTS, ENDINGS, Keys
from pubthemes.text.phrases import LONGEST
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

IN_TITLE, REPEATED, MENTIONED = 20, 12, 4
"""A paper's weight for a phrase in its title, more than once in its abstract, or once there.

Its words apart give three quarters of that, and a synonym or narrower concept gives half.
"""
FAIR_SHARE = 0.25
"""A word or concept in fewer of a theme's papers is not even tried."""
_SHORTEST_STEM = 4
"""With fewer letters, unrelated words would be relatives: "ratio" and "rating"."""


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
def relatives(word: str) -> frozenset[str]:
    """What a word might become with another ending. Most of these are not words."""
    stems = {word.removesuffix(ending) for ending in ENDINGS}
    stems = {stem for stem in stems if len(stem) >= _SHORTEST_STEM}
    return frozenset({word, *(stem + ending for stem in stems for ending in ENDINGS)})


class Evidence:
    """Gives weights: one for each paper, 0 if it does not mention the phrase."""

    def __init__(self, features: Features) -> None:
        corpus, table = features.corpus, features.concepts
        untitled = np.diff(corpus.in_title.indptr) == 0
        lineage = table.lineage().astype(np.int32)
        self.terms = _weights(corpus.counts, corpus.in_title, untitled)
        """Papers by the corpus's terms."""
        self.has_abstract = np.array([bool(record.abstract) for record in features.records])
        self._concepts = _weights(table.counts @ lineage, table.in_title @ lineage, untitled)
        self._by_term, self._by_concept = self.terms.tocsc(), self._concepts.tocsc()
        self.totals = np.asarray(self._by_term.sum(axis=0, dtype=np.int32))
        self._corpus, self._table = corpus, table
        self._concept_column = {one.id: column for column, one in enumerate(table.concepts)}
        self.name_in_use = cache(self._name_in_use)
        self._of_word = lru_cache(maxsize=2000)(self._of_relatives)

    def of_phrase(self, keys: Keys, concept: Concept | None = None) -> np.ndarray:
        """The most that the phrase, its words apart, a synonym or a narrower concept gives."""
        found = [self._of_terms(map(" ".join, ASPECTS.get(keys, [keys])))]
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

    def common_concepts(self, rows: np.ndarray) -> dict[Concept, int]:
        """How many of some papers mention each of their commoner concepts, or a narrower one."""
        papers = np.bincount(self._concepts[rows].indices)
        common = np.flatnonzero(papers >= FAIR_SHARE * len(rows)).tolist()
        return {self._table.concepts[column]: papers[column] for column in common}

    def _name_in_use(self, concept: Concept) -> str:
        """The authors' name: "gastrointestinal cancers" for "Gastrointestinal neoplasms"."""
        corpus, first = self._corpus, "".join(keys_of(concept.name)[:1])
        alike = range(bisect_left(corpus.terms, first), bisect_left(corpus.terms, f"{first}!"))
        names = [column for column in alike if concept_named(corpus.labels[column]) == concept]
        return corpus.labels[max(names, key=self.totals.__getitem__)] if names else ""

    def words_among(self, columns: np.ndarray) -> list[str]:
        """Those of some terms that are single words."""
        return [term for c in columns.tolist() if " " not in (term := self._corpus.terms[c])]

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
        weights = self._of_terms(relatives(word))
        if long_form := self._corpus.long_forms.get(word):
            return np.maximum(weights, self._of_terms([long_form]) // 2)
        return weights

    def _of_terms(self, terms: Iterable[str]) -> np.ndarray:
        column = self._corpus.column
        return _best_of(self._by_term, [column[term] for term in terms if term in column])


def _narrows(keys: Keys, concept: Concept) -> bool:
    """The vocabulary has "high-grade glioma" as a name of glioma, yet not every glioma is one."""
    return any(concept_named(" ".join(keys[at:])) == concept for at in range(1, len(keys)))


def _weights(counts: csr_array, in_title: csr_array, untitled: np.ndarray) -> csr_array:
    data = np.where(counts.data > 1, np.uint8(REPEATED), np.uint8(MENTIONED))
    # With no title, a paper can only stress a term by saying it again and again.
    data[np.repeat(untitled, np.diff(counts.indptr)) & (counts.data > 2)] = IN_TITLE
    in_text = csr_array((data, counts.indices, counts.indptr), counts.shape)
    return in_text.maximum((in_title > 0).astype(np.uint8) * np.uint8(IN_TITLE))


def _best_of(matrix: csc_array, columns: Iterable[int]) -> np.ndarray:
    best = np.zeros(matrix.shape[0], np.uint8)
    for column in columns:
        held = slice(matrix.indptr[column], matrix.indptr[column + 1])
        rows = matrix.indices[held]
        best[rows] = np.maximum(best[rows], matrix.data[held])
    return best
