"""Which of two equally true names a researcher would rather read."""

import numpy as np

from pubthemes.describe.titles import filler
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.filler import Words
from pubthemes.describe.titles.known import concept_of
from pubthemes.text.corpus import Corpus

_BY_LENGTH = (1.0, 1.25, 1.35, 1.35, 1.25, 1.0)
_KNOWN, _STANDARD = 1.1, 1.2
_ACRONYM, _PARTIAL, _VAGUE = 0.9, 0.75, 0.3
_TITLE_POWER = 0.1
_TELLING_WORD, _TELLING_PHRASE = 0.3, 0.05
_COMMON_REACH = 0.25


class Taste:
    """Factors on the merit of the terms of one theme or group."""

    def __init__(self, corpus: Corpus, evidence: Evidence) -> None:
        self._in_titles = evidence.headline_share / evidence.reach
        self.of_terms = (0.1 + self._in_titles) ** _TITLE_POWER
        """Favours the terms that authors put in their own titles."""
        everywhere = [corpus.terms[column] for column in evidence.columns[evidence.everywhere]]
        self._everywhere = set(everywhere)
        labels = (corpus.labels[column] for column in evidence.columns[evidence.everywhere])
        self._search_concepts = {concept.id for concept in map(concept_of, labels) if concept}
        # Only the papers that define "COVID-19" have its long form, which so looks distinctive.
        self._spelled_out = {tuple(corpus.long_forms.get(t, "").split()) for t in everywhere}
        self._spelled_out -= {tuple(term.split()) for term in everywhere}
        self._search_phrases = [term for term in everywhere if " " in term]
        common = np.flatnonzero(evidence.reach >= _COMMON_REACH)
        reach = {
            tuple(corpus.terms[evidence.columns[index]].split()): evidence.reach[index]
            for index in common
        }
        # "Pain", where most of the papers that have it say "postoperative pain".
        self._usually_qualified = {
            words[1:]
            for words, share in reach.items()
            if len(words) == 2 and 2 * share >= reach.get(words[1:], 0)
            if not filler.has_filler(words)
        }

    def of_name(self, words: Words, text: str) -> float:
        """Favours a full phrase, and a disease or treatment under its standard name."""
        if self._is_idle(words) or (text.isupper() and len(text) < 3):
            return _VAGUE
        weight = _BY_LENGTH[min(len(words), len(_BY_LENGTH)) - 1]
        concept = concept_of(text)
        if concept and concept.general and len(words) == 1:
            weight *= _PARTIAL
        elif concept and not concept.general:
            weight *= _STANDARD if concept.name.lower() == text.lower() else _KNOWN
        padded = not concept and any(term in " ".join(words) for term in self._search_phrases)
        is_broad = not concept or concept.general or words[0] in self._everywhere
        if padded or (is_broad and words in self._usually_qualified):
            weight *= _PARTIAL
        return weight * (_ACRONYM if text.isupper() else 1)

    def is_telling(self, index: int, words: Words, text: str) -> bool:
        """Whether a term is more than a word that the abstracts happen to share, like "plasma"."""
        least = _TELLING_WORD if len(words) == 1 else _TELLING_PHRASE
        in_titles = self._in_titles[index] >= least
        return not self._is_idle(words) and bool(in_titles or concept_of(text))

    def restates_search(self, words: Words, text: str) -> bool:
        """Whether a name is a subject of the whole search in other words: "cancer therapy"."""
        if concept := concept_of(text):
            return concept.id in self._search_concepts
        rest = tuple(word for word in words if word not in self._everywhere)
        return len(rest) < len(words) and filler.is_vague(rest)

    def _is_idle(self, words: Words) -> bool:
        return filler.is_vague(words) or words in self._spelled_out
