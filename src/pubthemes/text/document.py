"""The one tokenised text of a paper."""

from bisect import bisect_left
from functools import cached_property

from pubthemes.records import Record
from pubthemes.text.abbreviations import Abbreviation, find_abbreviations
from pubthemes.text.boilerplate import is_translated
from pubthemes.text.language import (
    english_part,
    may_be_foreign,
    may_name_english,
    which_are_foreign,
)
from pubthemes.text.negation import negated_spans
from pubthemes.text.sentences import Sentence, split_sentences
from pubthemes.text.tokens import parts


class Document:
    """A paper's words, sentences, abbreviations and negations, each found when first asked for.

    All offsets count in `text`, which is `Record.text`: the title, one space, the abstract.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.text = record.text
        self.title_end = len(record.title)

    @cached_property
    def chunks(self) -> list[str]:
        """The text cut at each space.

        Few chunks are new, so their words, keys and offsets are looked up: see `chunk_words`.
        """
        return self.text.split(" ")

    @property
    def parts(self) -> list[str]:
        """The words cut at their hyphens too, with an extra empty part after the title."""
        return parts(f"{self.record.title}  {self.record.abstract}")

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences of the abstract, in order."""
        sentences = split_sentences(self.text, self.title_end + 1)
        if not may_be_foreign(self.text, self.chunks):
            return sentences
        foreign = which_are_foreign([self.text[each.start : each.end] for each in sentences])
        return [each._replace(foreign=it) for each, it in zip(sentences, foreign, strict=True)]

    @property
    def is_english(self) -> bool:
        """False if the paper is in another language, even when its abstract is translated."""
        record = self.record
        if not may_name_english(record.language) or is_translated(record.title):
            return False
        if not record.abstract:
            return 3 * len(english_part(record.title)) >= len(record.title)
        foreign = sum(each.end - each.start for each in self.sentences if each.foreign)
        return 3 * foreign <= 2 * len(record.abstract)

    @cached_property
    def abbreviations(self) -> list[Abbreviation]:
        """Each definition "long form (short)", in order."""
        return [
            *find_abbreviations(self.text, 0, self.title_end),
            *find_abbreviations(self.text, self.title_end + 1),
        ]

    @cached_property
    def negated(self) -> list[tuple[int, int]]:
        """The spans of what the paper denies or excludes, in order."""
        cut = self.record.title.count(" ") + 1
        return [
            *negated_spans(self.text[: self.title_end], self.chunks[:cut]),
            *negated_spans(self.text, self.chunks[cut:], self.title_end + 1),
        ]

    def is_negated(self, start: int, end: int) -> bool:
        """Whether a span overlaps one that is negated."""
        before = bisect_left(self.negated, (end,)) - 1
        return before >= 0 and self.negated[before][1] > start


def as_document(paper: Record | Document) -> Document:
    """For functions that take either: a caller with one use for the text need not make it."""
    return paper if isinstance(paper, Document) else Document(paper)
