"""The user's stop words and phrases, with their abbreviations, concepts and synonyms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.records import Record
from pubthemes.text.corpus import Corpus, take_columns
from pubthemes.text.document import documents
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.themes.matrix import BROADER, CONCEPT, FeatureMatrix
from pubthemes.themes.typed_terms import concepts_of, words_of

_BOUND = 0.5
"""A piece of a stop phrase goes too if this share of its papers have the whole phrase."""
_WITH_CONCEPT = 0.8
"""Only a term whose papers mention a concept this often is looked up as its synonym."""


@dataclass(frozen=True)
class StopWords:
    """What is left out of one set of papers. Keys are folded words, joined by spaces."""

    phrases: frozenset[str] = frozenset()
    """No term may hold one of these."""
    pieces: frozenset[str] = frozenset()
    """Terms that are mostly cut from one of the phrases, as "chronic heart" is."""
    concepts: frozenset[str] = frozenset()
    words: tuple[str, ...] = ()
    """The single words of the set that are left out."""

    def blocks(self, key: str) -> bool:
        """Whether a term or a part of a title has to be left out."""
        if not self.phrases:
            return False
        bare = " ".join(word for word in key.split() if word not in STOP_WORDS)
        return bare in self.pieces or any(f" {one} " in f" {bare} " for one in self.phrases)

    def removed_from(self, corpus: Corpus) -> Corpus:
        """The corpus without the blocked terms."""
        if not self.phrases:
            return corpus
        kept = corpus.aligned([term for term in corpus.terms if not self.blocks(term)])
        stopped = take_columns(corpus.counts, [corpus.column[word] for word in self.words])
        return replace(kept, word_totals=corpus.word_totals - stopped.sum(axis=1))

    def masked(self, matrix: FeatureMatrix) -> FeatureMatrix:
        """The matrix of such a corpus, without the blocked concepts."""
        if not self.phrases:
            return matrix
        gone = {mark + id for id in self.concepts for mark in (CONCEPT, BROADER)}
        kept = [column for column, key in enumerate(matrix.keys) if key not in gone]
        return FeatureMatrix(
            tuple(matrix.keys[column] for column in kept),
            tuple(matrix.labels[column] for column in kept),
            take_columns(matrix.counts, kept),
            take_columns(matrix.in_title, kept),
            matrix.word_totals,
            self.words,
        )


def find_stop_words(typed: Sequence[str], corpus: Corpus, concepts: ConceptTable) -> StopWords:
    """All that the typed words and phrases stand for in these papers."""
    phrases = {" ".join(words_of(text)) for text in typed} - {""}
    if not phrases:
        return StopWords()
    phrases |= {corpus.long_forms[short] for short in phrases & corpus.long_forms.keys()}
    ids = {id for text in (*typed, *phrases) for id in concepts_of(text)}
    phrases |= _synonyms(ids, corpus, concepts)
    named = StopWords(frozenset(phrases - {""}))
    phrases |= {short for short, long in corpus.long_forms.items() if long in named.phrases}
    ids |= {one.id for one in concepts.concepts if named.blocks(" ".join(words_of(one.name)))}
    pieces = {piece for phrase in phrases if " " in phrase for piece in _pieces(phrase, corpus)}
    found = StopWords(frozenset(phrases - {""}), frozenset(pieces), frozenset(ids))
    words = (term for term in corpus.terms if " " not in term and found.blocks(term))
    return replace(found, words=tuple(words))


def _synonyms(ids: set[str], corpus: Corpus, concepts: ConceptTable) -> set[str]:
    """The concepts' own names, and the terms of the corpus that name them."""
    columns = [column for column, one in enumerate(concepts.concepts) if one.id in ids]
    mentions = concepts.counts[:, columns].sum(axis=1) > 0
    likely = np.flatnonzero(mentions @ corpus.by_term >= _WITH_CONCEPT * corpus.papers_with)
    finder = Finder()
    names = {concepts.concepts[column].name for column in columns}
    for paper in documents(Record("term", corpus.labels[column], "") for column in likely.tolist()):
        names |= {paper.text[start:end] for start, end, id in finder.places(paper) if id in ids}
    return {" ".join(words_of(name)) for name in names}


def _pieces(phrase: str, corpus: Corpus) -> list[str]:
    """The terms that overlap the phrase, and seldom occur without it."""
    words = phrase.split()
    # A phrase with a word such as "of" in it has no column, so its words stand in for it.
    whole = [phrase] if phrase in corpus.column else words
    if not all(key in corpus.column for key in whole):
        return []
    has = corpus.by_term[:, [corpus.column[key] for key in whole]].sum(axis=1) == len(whole)
    heads = tuple(f" {' '.join(words[:cut])}" for cut in range(1, len(words)))
    tails = tuple(f"{' '.join(words[cut:])} " for cut in range(1, len(words)))
    bound = np.flatnonzero(has @ corpus.by_term >= _BOUND * corpus.papers_with)
    return [
        term
        for term in (corpus.terms[column] for column in bound.tolist())
        if f" {term}".endswith(heads) or f"{term} ".startswith(tails) or term in words
    ]
