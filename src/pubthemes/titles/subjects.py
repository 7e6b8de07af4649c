"""The noun phrases that name what some papers are about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from pubthemes.records import Record
from pubthemes.titles import filler
from pubthemes.titles.evidence import Evidence, Terms
from pubthemes.titles.grammar import taggable
from pubthemes.titles.parse import Parser, Tag
from pubthemes.titles.rules import has_plain_characters
from pubthemes.titles.sentence import Sentence, headlines

_SHORTLIST = 60
_LENGTH_BONUS = (0.0, 1.0, 1.35, 1.55, 1.65, 1.7)
_VAGUE_WEIGHT = 0.4
_USES_READ = 20
_LEAST_WHOLE_SHARE = 0.15
_CONTEXT = 2
_NOMINAL = frozenset({Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER})


class Library:
    """The papers, read and parsed only as far as the titles need."""

    def __init__(self, records: Sequence[Record], evidence: Evidence, parser: Parser) -> None:
        self.records, self.evidence, self.parser = records, evidence, parser
        self._headlines: dict[int, tuple[Sentence, ...]] = {}

    def headlines(self, paper: int) -> tuple[Sentence, ...]:
        if paper not in self._headlines:
            self._headlines[paper] = tuple(headlines(self.records[paper]))
        return self._headlines[paper]


@dataclass(frozen=True, eq=False)
class Subject:
    """A term that may name some papers. Ask for its `use` last, since that runs the tagger."""

    key: str
    score: float
    share: float
    outside: float
    everywhere: bool
    aboutness: np.ndarray
    members: np.ndarray
    library: Library

    def uses(self) -> Iterator[tuple[Sentence, range]]:
        """Where the papers' titles have the term, most typical paper first."""
        for paper in self.members[self.aboutness > 0.99].tolist():
            for sentence in self.library.headlines(paper):
                if span := sentence.find(self.key):
                    yield sentence, span

    @cached_property
    def use(self) -> tuple[Sentence, range] | None:
        """A title that has the term as a whole noun phrase, in its commonest such spelling.

        Fragments such as "left ventricular" and "cell carcinoma" have none, or too few.
        """
        uses = list(islice(self.uses(), _USES_READ))
        whole = [use for use in uses if _stands_whole(*use)]
        if len(whole) < _LEAST_WHOLE_SHARE * len(uses):
            return None
        whole = [use for use in whole if _ends_clause_part(*use)] or whole
        spellings = Counter(sentence.quote(span).lower() for sentence, span in whole)
        whole.sort(key=lambda use: -spellings[use[0].quote(use[1]).lower()])
        return next((use for use in whole[:2] if _is_noun_phrase(*use, self.library.parser)), None)


def shortlist(library: Library, members: np.ndarray) -> list[Subject]:
    """The terms that best separate the papers from the rest, favouring fuller phrases."""
    corpus = library.evidence.corpus
    terms = Terms(library.evidence, members)
    scores = terms.separation * np.take(_LENGTH_BONUS, corpus.lengths[terms.columns])
    subjects = []
    for index in np.argsort(-scores, kind="stable")[:_SHORTLIST].tolist():
        key = corpus.terms[terms.columns[index]]
        if not filler.has_filler(key):
            subjects.append(
                Subject(
                    key,
                    scores[index] * (_VAGUE_WEIGHT if filler.is_vague(key) else 1),
                    terms.share[index],
                    terms.outside[index],
                    terms.everywhere[index],
                    terms.aboutness(index),
                    members,
                    library,
                )
            )
    return sorted(subjects, key=lambda subject: -subject.score)


def _stands_whole(sentence: Sentence, span: range) -> bool:
    padded = ("", *sentence.keys, "")
    return all(map(filler.may_border_a_subject, (padded[span.start], padded[span.stop + 1])))


def _ends_clause_part(sentence: Sentence, span: range) -> bool:
    from pubthemes.text.stopwords import STOP_WORDS

    after = (*sentence.keys, "")[span.stop]
    return not after or after in STOP_WORDS


def _is_noun_phrase(sentence: Sentence, span: range, parser: Parser) -> bool:
    # Tagging costs by the word, and a word's tag hardly depends on any but its neighbours.
    start = max(span.start - _CONTEXT, 0)
    parse = parser(taggable(sentence)[start : span.stop + 1])
    inside = range(span.start - start, span.stop - start)
    tags = parse.tags[inside.start : inside.stop]
    return (
        _NOMINAL.issuperset(tags[1:])
        and (tags[0] in _NOMINAL or parse.tokens[inside.start].endswith("ed"))
        and tags[-1] is not Tag.ADJECTIVE
        and Tag.NOUN in tags
        and has_plain_characters(parse, inside)
    )
