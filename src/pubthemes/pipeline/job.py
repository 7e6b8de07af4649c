"""What an analysis is given besides its papers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pubthemes.concepts.finder import Finder
from pubthemes.describe.titles import check_titler
from pubthemes.diseases.schemes import TRAINED, VectorSource
from pubthemes.facets import Correction
from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.embeddings import Embeddings
from pubthemes.pipeline.text_pass import HeadStart, annotate
from pubthemes.progress import SILENT, Clock, Progress
from pubthemes.records import Record
from pubthemes.settings import Settings


@dataclass(frozen=True)
class Job:
    """The first five decide the result. The others only say how the work is done and shown."""

    settings: Settings = field(default_factory=Settings)
    finder: Finder = field(default_factory=Finder)
    vectors: VectorSource = TRAINED
    embeddings: Embeddings | None = None
    corrections: tuple[Correction, ...] = ()
    workers: Workers = SERIAL
    progress: Progress = SILENT
    clock: Clock = field(default_factory=Clock)
    head_start: HeadStart | None = None

    def __post_init__(self) -> None:
        """Fail now on what would fail after the work."""
        self.vectors.check([self.settings.scheme], self.settings.threshold)
        check_titler(self.settings)

    def annotate(self, papers: Sequence[Record]) -> Iterator[Annotated]:
        """Starts the pass over the papers' text, and gives its batches."""
        parts = self.workers, self.progress, self.embeddings, self.head_start
        return annotate(papers, self.finder, *parts)
