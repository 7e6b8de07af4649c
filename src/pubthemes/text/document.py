"""The one tokenised text of a paper."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, islice, repeat
from typing import TypeVar

from pubthemes.records import Record
from pubthemes.text.abbreviations import Abbreviation, find_abbreviations
from pubthemes.text.batch import Batch
from pubthemes.text.boilerplate import is_translated
from pubthemes.text.language import (
    english_part,
    is_foreign_word,
    may_be_foreign,
    may_name_english,
    which_are_foreign,
)
from pubthemes.text.negation import is_cue, negated_spans
from pubthemes.text.sentences import Sentence, split_sentences

T = TypeVar("T")

_BATCH = 1250
"""Papers that are tokenised together. More take more memory and are no quicker."""


class Document:
    """A paper's sentences, abbreviations and negations, each found when first asked for.

    All offsets count in `text`, which is `Record.text`: the title, one space, the abstract. Its
    tokens are those of the text `number` in `batch`.
    """

    def __init__(self, record: Record, batch: Batch | None = None, number: int = 0) -> None:
        self.record, self.title_end = record, len(record.title)
        self.batch, self.number = batch or _batch_of([record]), number
        self.text = self.batch.texts[number]

    def share_of(self, work: Callable[[Batch], Sequence[T]]) -> T:
        """This paper's item of what is worked out for the whole batch at once."""
        return self.batch.once(work)[self.number]

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences of the abstract, in order."""
        sentences = split_sentences(self.text, self.title_end + 1)
        if not may_be_foreign(self.text, self.share_of(_foreign_chunks)):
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
        cues = self.share_of(_negation_cues)
        cut = bisect_right(cues, self.title_end)
        return [
            *negated_spans(self.record.title, cues[:cut]),
            *negated_spans(self.text, cues[cut:], self.title_end + 1),
        ]

    def is_negated(self, start: int, end: int) -> bool:
        """Whether a span overlaps one that is negated."""
        before = bisect_left(self.negated, (end,)) - 1
        return before >= 0 and self.negated[before][1] > start


def as_document(paper: Record | Document) -> Document:
    """For functions that take either: a caller with one use for the text need not make it."""
    return paper if isinstance(paper, Document) else Document(paper)


class Documents(list[Document]):
    """The papers of one batch."""

    def __init__(self, papers: Iterable[Record | Document]) -> None:
        records = [paper.record if isinstance(paper, Document) else paper for paper in papers]
        self.batch = _batch_of(records)
        super().__init__(map(Document, records, repeat(self.batch), count()))


def batches(papers: Iterable[Record | Document]) -> Iterator[Documents]:
    """The papers in order. There is always one batch, if only an empty one."""
    if isinstance(papers, Documents):
        yield papers
        return
    rest = iter(papers)
    yield Documents(islice(rest, _BATCH))
    while more := Documents(islice(rest, _BATCH)):
        yield more


def documents(papers: Iterable[Record | Document]) -> Iterator[Document]:
    """A document for each paper. Each is read several times as fast as one that is made alone."""
    return chain.from_iterable(batches(papers))


def _batch_of(records: Sequence[Record]) -> Batch:
    return Batch([record.text for record in records], [len(record.title) for record in records])


def _negation_cues(batch: Batch) -> list[list[int]]:
    return batch.chunks.by_text(cues := batch.chunks.where(is_cue), batch.chunks.offsets[cues])


def _foreign_chunks(batch: Batch) -> list[list[str]]:
    chunks = batch.chunks
    found = chunks.where(is_foreign_word)
    return chunks.by_text(found, chunks.numbering.strings[chunks.numbers[found]])
