"""The types of the current archive format. They import none of the working classes.

Each has a working twin of the same name, whose docstrings say what the fields mean.
"""

from typing import Annotated

from msgspec import Meta

from pubthemes.store.schema.base import Array, Count, Day, Number, Stored
from pubthemes.store.schema.concepts import ConceptTable, DiseaseClusters, Entry
from pubthemes.store.schema.facets import Correction, Study
from pubthemes.store.schema.intake import Intake
from pubthemes.store.schema.records import Record
from pubthemes.store.schema.review import Change, Decision, Edit, Update
from pubthemes.store.schema.summaries import NewTerm, Summary
from pubthemes.store.schema.themes import Group, Placement, Scorer, Theme

FORMAT = 2


class Manifest(Stored):
    """What can be known of an archive without unpacking it. It has no working twin."""

    format: int = FORMAT
    written_by: str = ""
    identity: str = ""
    has_themes: bool = False
    edits: Count = 0
    updates: Count = 0
    history: tuple[str, ...] = ()
    """The fingerprints of the changes since the analysis was made."""
    files: dict[str, str] = {}  # noqa: RUF012, as msgspec copies it
    """The SHA-256 of each file that was made from this archive; empty until they are made."""
    superseded: dict[str, str] = {}  # noqa: RUF012
    """The same for the older files that those replace."""
    parts: str = ""
    """The folder of Parquet parts that belongs to the analysis, if it has one."""

    @property
    def revision(self) -> str:
        """The same for two archives only if they hold one analysis after the same changes."""
        return "-".join([self.identity, *self.history[-1:]])


class Settings(Stored):
    method: str
    detail: Number
    seed: int
    start_clusters: int
    runs: int
    subject_terms: int
    probability: Number
    min_size: int
    sample: int
    parser: str | None
    k: int | None
    scheme: str
    kinds: list[str]
    threshold: Number | None
    n_themes: int | None = None
    stop_words: tuple[str, ...] = ()
    seed_themes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    titler: str | None = None


class Totals(Stored):
    papers: Count
    duplicates: Count
    without_abstract: Count
    retracted: Count
    not_english: Count
    placed: Count
    in_disease_clusters: Count
    per_year: dict[str, dict[str, Count]]
    parts: str


class Result(Stored):
    """Each field is one member of the archive."""

    identity: str
    records: list[Record]
    intake: Intake
    settings: Settings
    date: Day
    concepts: ConceptTable
    entries: list[Entry]
    themes: list[Theme]
    groups: list[Group]
    placements: list[Placement]
    scorer: Scorer | None
    layout: Array | None
    diseases: DiseaseClusters | None
    not_english: list[str]
    updates: list[Update]
    edits: list[Edit]
    history: list[Change]
    retired: list[Annotated[str, Meta(pattern=r"^[TG]\d{1,9}$")]]
    notes: list[str]
    totals: Totals | None
    seconds: dict[str, Number]
    versions: dict[str, str]
    studies: list[Study]
    conclusions: Array | None
    neighbours: Array | None
    embeddings: Array | None
    overview: str
    summaries: dict[str, Summary]
    corrections: list[Correction]
    decisions: list[Decision]
    successors: dict[str, str]
    integer_ids: bool
    new_terms: list[NewTerm]
