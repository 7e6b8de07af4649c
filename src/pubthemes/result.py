"""A finished analysis: all that is needed to report, export, assign and update."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from pubthemes.concepts.table import ConceptTable
from pubthemes.diseases.types import DiseaseClusters
from pubthemes.records import Intake, Record
from pubthemes.settings import Settings
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.types import Group, Placement, Theme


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


@dataclass(frozen=True)
class Result:
    """Everything per paper is in the order of `records`, which is by id."""

    records: tuple[Record, ...]
    intake: Intake
    settings: Settings
    date: str
    """The day of the analysis, as YYYY-MM-DD."""
    concepts: ConceptTable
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
    notes: tuple[str, ...] = ()
    """What the user should know, such as why there are no disease clusters."""
    seconds: Mapping[str, float] = field(default_factory=dict)
