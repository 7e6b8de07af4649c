"""The papers' text, read only as far as the titles need."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.parse import Parser
from pubthemes.describe.titles.sentence import Sentence, sentence_of
from pubthemes.describe.titles.spelling import lowered
from pubthemes.records import Record
from pubthemes.text.boilerplate import SENTENCE_END, clean_abstract, clean_title
from pubthemes.text.corpus import Corpus
from pubthemes.text.language import english_part

USES_READ = 14
_OPENING_SENTENCES = 2
_REACH = 50
_BRACKETED = re.compile(r" \([a-z]?[A-Z][\w-]{1,9}\)")


class Use(NamedTuple):
    """One place where a paper has a phrase. `start` and `stop` count words."""

    sentence: Sentence
    start: int
    stop: int

    @property
    def words(self) -> tuple[str, ...]:
        return self.sentence.words[self.start : self.stop]

    @property
    def tokens(self) -> range:
        token_of = self.sentence.token_of
        return range(token_of[self.start], token_of[self.stop - 1] + 1)

    @property
    def text(self) -> str:
        return self.sentence.quote(self.tokens)


class Library:
    """Records beside their corpus, and the parser to read them with."""

    def __init__(self, records: Sequence[Record], corpus: Corpus, parser: Parser) -> None:
        self.records, self.corpus, self.parser = records, corpus, parser
        self._titles: dict[int, Sentence] = {}

    @cached_property
    def short_forms(self) -> dict[str, int]:
        """For each long form, the column of its commonest abbreviation."""
        column, papers_with = self.corpus.column, self.corpus.papers_with
        pairs = [(long, column[s]) for s, long in self.corpus.long_forms.items() if s in column]
        return dict(sorted(pairs, key=lambda pair: papers_with[pair[1]]))

    def title(self, paper: int) -> Sentence:
        """A paper's title; it has no tokens if there is none in English.

        Abbreviations in brackets are left out, as they break "natural killer (NK) cells".
        """
        if paper not in self._titles:
            record = self.records[paper]
            self._titles[paper] = sentence_of(_BRACKETED.sub("", _english_title(record)), record)
        return self._titles[paper]

    def uses_in_titles(self, column: int, papers: np.ndarray) -> list[Use]:
        """The first use of a term in each title that has it."""
        return self._uses(column, map(self.title, papers.tolist()))

    def uses_in_abstracts(self, column: int, papers: np.ndarray) -> list[Use]:
        """A use from each of the first few abstracts, with the words round it."""
        spelling = lowered(self.corpus.labels[column]).removesuffix("s")
        records = (self.records[paper] for paper in papers[:USES_READ].tolist())
        return self._uses(column, (_passage(record, spelling) for record in records))

    def _uses(self, column: int, sentences: Iterable[Sentence]) -> list[Use]:
        words = tuple(self.corpus.terms[column].split())
        return [
            Use(sentence, at, at + len(words))
            for sentence in sentences
            if (at := sentence.find(words)) is not None
        ]


def headlines(record: Record) -> list[Sentence]:
    """A paper's title or, if it has none, the opening sentences of its abstract."""
    if title := _english_title(record):
        return [sentence_of(title, record)]
    texts = SENTENCE_END.split(english_part(clean_abstract(record.abstract)))
    return [sentence_of(text, record) for text in texts[:_OPENING_SENTENCES] if text]


def _english_title(record: Record) -> str:
    return english_part(clean_title(record.title))


def _passage(record: Record, spelling: str) -> Sentence:
    text = record.abstract
    lower, at = lowered(text), -1
    while (at := lower.find(spelling, at + 1)) > 0 and lower[at - 1].isalnum():
        pass
    if at < 0:
        return sentence_of("")
    start = text.rfind(" ", 0, max(at - _REACH, 0)) + 1
    stop = text.find(" ", at + len(spelling) + _REACH)
    return sentence_of(_BRACKETED.sub("", text[start : stop if stop > 0 else None]), record)
