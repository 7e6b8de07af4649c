"""Edits and updates, as stored."""

from typing import Literal

from pubthemes.store.schema.base import Count, Day, Stored
from pubthemes.store.schema.intake import Intake
from pubthemes.store.schema.records import Record
from pubthemes.store.schema.themes import Group, Placement, Theme


class Update(Stored):
    date: Day
    added: list[str]
    new_themes: list[str]
    grown: dict[str, Count]
    retracted: list[str]
    deleted: list[str]
    given_abstract: list[str]
    revised: list[str]
    flagged: tuple[str, ...] = ()


class Papers(Stored):
    records: list[Record]
    intake: Intake


class Ruling(Stored):
    before: Papers
    after: Papers


class Edit(Stored):
    description: str
    themes: list[Theme]
    placements: dict[str, Placement]
    groups: list[Group]
    created: list[str]
    updates: Count
    kind: Literal["themes", "screening", "facets", "duplicates"] = "themes"
    decisions: Count = 0
    corrections: Count = 0
    ruling: Ruling | None = None


class Change(Stored):
    date: Day
    description: str
    fingerprint: str


class Decision(Stored):
    paper: str
    included: bool
    ranked: bool
    batch: Count
    updates: Count
