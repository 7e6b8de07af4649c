"""A finished analysis: all that is needed to report, export, assign and update."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np

from pubthemes import __version__
from pubthemes.concepts.entries import Entry
from pubthemes.concepts.table import ConceptTable
from pubthemes.decisions import Decision, in_force
from pubthemes.describe.summary import Summary
from pubthemes.diseases.types import DiseaseCluster, DiseaseClusters
from pubthemes.errors import UsageError
from pubthemes.facets import Correction, FacetTable, Study
from pubthemes.intake import Intake
from pubthemes.measures.novelty import NewTerm
from pubthemes.records import Record
from pubthemes.searching.ids import id_key, rows_by_id
from pubthemes.settings import Settings
from pubthemes.sources import Papers
from pubthemes.sources.ids import fingerprint
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.types import Group, Placement, Theme

UNPLACED = "unplaced"
"""Stands for the papers that have no theme."""


@dataclass(frozen=True)
class Update:
    """What one update changed. Papers and themes are named by their ids."""

    date: str
    added: tuple[str, ...] = ()
    new_themes: tuple[str, ...] = ()
    grown: Mapping[str, int] = field(default_factory=dict)
    """How many papers each earlier theme gained."""
    retracted: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    given_abstract: tuple[str, ...] = ()
    revised: tuple[str, ...] = ()
    """Earlier papers that changed in another way, such as by gaining MeSH headings."""
    flagged: tuple[str, ...] = ()
    """Earlier papers since withdrawn, or given an expression of concern."""


@dataclass(frozen=True)
class Ruling:
    """The papers that an edit of duplicates took away, and those that it put in their place."""

    before: Papers
    after: Papers


@dataclass(frozen=True)
class Edit:
    """One correction that is in force, with all that is needed to undo it."""

    description: str
    themes: tuple[Theme, ...] = ()
    """The themes that it changed or removed, as they were before."""
    placements: Mapping[str, Placement] = field(default_factory=dict)
    """The placements that it changed, as they were before, by the paper's id."""
    groups: tuple[Group, ...] = ()
    """The groups that it renamed or left empty, as they were before."""
    created: tuple[str, ...] = ()
    """The ids of the themes and groups that it made."""
    updates: int = 0
    """How many updates came before it."""
    kind: str = "themes"
    """What it changed: "themes", "screening", "facets" or "duplicates"."""
    decisions: int = 0
    corrections: int = 0
    """How many entries it added to each log."""
    ruling: Ruling | None = None


@dataclass(frozen=True)
class Change:
    """One line in the log of edits, undoings and updates."""

    date: str
    description: str
    fingerprint: str
    """Tells apart changes that read alike, so that no save loses somebody else's change."""


@dataclass(frozen=True)
class Totals:
    """The counts of all the papers, for an analysis that holds only each theme's typical ones."""

    papers: int
    duplicates: int
    without_abstract: int
    retracted: int
    not_english: int
    placed: int
    in_disease_clusters: int
    per_year: Mapping[str, Mapping[str, int]]
    """For each theme's id, and "" for the unplaced: the number of papers of each year."""
    parts: str
    """The folder beside the archive whose Parquet files have a row for every paper."""


def today() -> str:
    """As YYYY-MM-DD."""
    return date.today().isoformat()


def _versions() -> dict[str, str]:
    from importlib.metadata import version
    from platform import python_version

    libraries = {name: version(name) for name in ("numpy", "scipy", "numba", "scikit-learn")}
    return {"pubthemes": __version__, "python": python_version(), **libraries}


@dataclass(frozen=True)
class Result:
    """Everything per paper is in the order of `records`, which is by id."""

    records: tuple[Record, ...]
    intake: Intake
    settings: Settings
    date: str
    """The day of the analysis, as YYYY-MM-DD."""
    concepts: ConceptTable
    entries: tuple[Entry, ...] = ()
    """The user's additions to the vocabulary, with which later papers are read too."""
    themes: tuple[Theme, ...] = ()
    groups: tuple[Group, ...] = ()
    placements: tuple[Placement, ...] = ()
    """Empty when only disease clusters were asked for."""
    scorer: Scorer | None = None
    layout: np.ndarray | None = None
    """Map positions, papers by 2."""
    diseases: DiseaseClusters | None = None
    not_english: tuple[str, ...] = ()
    """The ids of papers whose text, or whose original, is in another language."""
    updates: tuple[Update, ...] = ()
    edits: tuple[Edit, ...] = ()
    """The edits in force, oldest first."""
    history: tuple[Change, ...] = ()
    retired: tuple[str, ...] = ()
    """The ids of themes and groups that no longer exist, which are never given out again."""
    notes: tuple[str, ...] = ()
    """What the user should know, such as why there are no disease clusters."""
    totals: Totals | None = None
    """Set when `records` are only the typical papers. Sizes of themes and clusters count all."""
    seconds: Mapping[str, float] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=_versions)
    """Of the software that made the analysis."""
    studies: tuple[Study, ...] = ()
    """As they were read. `facets.studies` has them with the user's corrections."""
    conclusions: np.ndarray | None = None
    """Where each paper's concluding sentence starts and ends in `Record.text`, papers by 2."""
    neighbours: np.ndarray | None = None
    """The rows of each paper's most similar papers, nearest first; -1 for none."""
    embeddings: np.ndarray | None = None
    """The user's own, one row per paper. A paper that came without one has zeros."""
    overview: str = ""
    """A line on what the whole set is about."""
    summaries: Mapping[str, Summary] = field(default_factory=dict)
    """By the theme's id."""
    corrections: tuple[Correction, ...] = ()
    decisions: tuple[Decision, ...] = ()
    """Both are logs, in which a later entry overrules an earlier one."""
    successors: Mapping[str, str] = field(default_factory=dict)
    """For a retired theme or group, the one that took most of its papers."""
    integer_ids: bool = False
    """The ids were numbers in the user's DataFrame, so they are in ours."""
    new_terms: tuple[NewTerm, ...] = ()
    identity: str = ""
    """Tells analyses apart, whatever their edits. The same papers and settings give the same."""

    def identified(self) -> "Result":
        """A new analysis, with its identity."""
        digest = hashlib.sha256(repr((self.settings, self.entries, self.themes)).encode())
        digest.update(fingerprint(self.records).encode())
        return replace(self, identity=digest.hexdigest()[:32])

    @cached_property
    def members(self) -> Mapping[str, np.ndarray]:
        """The rows of each theme's papers, most typical first, by its id."""
        return members(self.placements)

    @cached_property
    def decided(self) -> Mapping[str, bool]:
        """Whether each screened paper is included, by its id."""
        return in_force(self.records, self.decisions)

    @cached_property
    def facets(self) -> FacetTable:
        """Every way to divide the papers but their themes."""
        studies = self.studies or (Study(),) * len(self.records)
        return FacetTable(self.records, studies, self.concepts, self.corrections, self.decided)

    @cached_property
    def tally(self) -> Totals:
        """The counts of all the papers, whether or not it holds them all."""
        return self.totals or Totals(
            papers=len(self.records),
            duplicates=len(self.intake.merges),
            without_abstract=sum(not record.abstract for record in self.records),
            retracted=sum(record.retracted for record in self.records),
            not_english=len(self.not_english),
            placed=sum(bool(placement.theme) for placement in self.placements),
            in_disease_clusters=sum(map(bool, self.diseases.labels)) if self.diseases else 0,
            per_year={},
            parts="",
        )

    @property
    def papers(self) -> Papers:
        """The records with their account."""
        return Papers(self.records, self.intake)

    @property
    def titles(self) -> list[str]:
        """Those of the themes and the groups."""
        return [theme.title for theme in self.themes] + [group.title for group in self.groups]

    @property
    def places(self) -> tuple[Placement, ...]:
        """Each paper's placement, which is empty if only disease clusters were asked for."""
        return self.placements or (Placement(),) * len(self.records)

    @property
    def clusters(self) -> tuple[DiseaseCluster, ...]:
        """The disease clusters, if there are any."""
        return self.diseases.clusters if self.diseases else ()

    def conclusion(self, row: int) -> str:
        """A paper's concluding sentence, word for word; empty if it has none."""
        if self.conclusions is None:
            return ""
        return self.records[row].text[slice(*self.conclusions[row].tolist())]

    def check_themes(self) -> None:
        """Refuses what only an analysis with themes can do."""
        if not self.themes:
            why = ": its papers do not divide" if self.placements else ", only disease clusters"
            raise UsageError(f"This analysis has no themes{why}.")

    def check_whole(self, action: str) -> None:
        """Refuses what needs every paper. `action` follows "it cannot"."""
        if self.totals:
            raise UsageError(
                f"This analysis holds only the typical papers of its {self.totals.papers:,}, so it "
                f"cannot {action}. Every paper's row is in the folder {self.totals.parts}."
            )

    def theme(self, id: str) -> Theme:
        """The theme that a user means by "T7", "t7" or "7"."""
        wanted = f"T{str(id).strip().upper().removeprefix('T')}"
        for theme in self.themes:
            if theme.id == wanted:
                return theme
        self.check_themes()
        if within := self._in_group(id):
            ids = ", ".join(theme.id for theme in within)
            raise UsageError(f"{within[0].group} is a group. Name one of its themes: {ids}.")
        if wanted in self.retired:
            raise UsageError(f"Theme {wanted} no longer exists: an edit removed it.")
        raise UsageError(f"There is no theme {id!r}. Themes have ids such as T1; see themes.csv.")

    def group(self, id: str) -> Group:
        """The group with exactly this id."""
        return next(group for group in self.groups if group.id == id)

    def themes_named(self, ids: Iterable[str]) -> list[Theme]:
        """The themes with these ids, each once. A group's id stands for all its themes."""
        named = (theme for id in each_id(ids) for theme in self._in_group(id) or [self.theme(id)])
        return list(dict.fromkeys(named))

    def rows_named(self, names: Iterable[str]) -> Iterator[int]:
        """The row of each paper that a user names. See `row_named`."""
        for name in names:
            if (row := self.row_named(name)) is None:
                raise UsageError(f"No paper has the id, PMID or DOI {name!r}; see papers.csv.")
            yield row

    def row_named(self, name: str) -> int | None:
        """The row of the paper with this id, PMID, DOI or link, or with a duplicate of this id."""
        if name in self.row_of:
            return self.row_of[name]
        rows = self._rows_by_id.get(id_key(name), [])
        if len(rows) > 1:
            ids = ", ".join(self.records[row].id for row in rows[:5])
            raise UsageError(f"{name} names more than one paper. Use one of their ids: {ids}.")
        return rows[0] if rows else None

    @cached_property
    def row_of(self) -> dict[str, int]:
        """The row of each paper, by its id."""
        return {record.id: row for row, record in enumerate(self.records)}

    @cached_property
    def _rows_by_id(self) -> dict[str, list[int]]:
        merges = (merge for merge in self.intake.merges if merge.kept in self.row_of)
        merged = {merge.duplicate.lower(): [self.row_of[merge.kept]] for merge in merges}
        return merged | rows_by_id(self.records)

    def _in_group(self, id: str) -> list[Theme]:
        return [theme for theme in self.themes if theme.group == str(id).strip().upper()]


def each_id(given: Iterable[str]) -> list[str]:
    """The ids of themes and groups, which a user may also join by commas."""
    return [id.strip() for text in given for id in text.strip(", ").split(",")]


def members(placements: Sequence[Placement]) -> Mapping[str, np.ndarray]:
    """Each theme's rows, most typical first. The themes are in the order of their ids."""
    rows = defaultdict(list)
    for row in sorted(range(len(placements)), key=lambda row: -placements[row].typicality):
        rows[placements[row].theme].append(row)
    return {id: np.array(rows[id]) for id in sorted(rows, key=lambda id: (len(id), id)) if id}
