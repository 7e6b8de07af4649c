"""Themes, placements and the scorer, as stored."""

from typing import Annotated, Literal

from msgspec import Meta

from pubthemes.store.schema.base import Array, Count, Number, Share, Sparse, Stored

ThemeId = Annotated[str, Meta(pattern=r"^T\d{1,9}$")]
GroupId = Annotated[str, Meta(pattern=r"^G\d{1,9}$")]
TitleOrigin = Literal["made", "typed", "model"]


class SubjectTerm(Stored):
    key: str
    text: str
    weight: Number


class Subtheme(Stored):
    id: Annotated[str, Meta(pattern=r"^T\d{1,9}\.\d{1,9}$")]
    title: str
    size: Count
    terms: list[SubjectTerm]


class Theme(Stored):
    id: ThemeId
    title: str
    size: Count
    group: GroupId
    terms: list[SubjectTerm]
    title_source: str
    stability: Share | None
    hidden: bool
    title_origin: TitleOrigin = "made"
    soundness: Literal["", "strong", "moderate", "weak"] = ""
    soundness_reason: str = ""
    subthemes: tuple[Subtheme, ...] = ()
    seed_terms: tuple[str, ...] = ()


class Group(Stored):
    id: GroupId
    title: str
    title_origin: TitleOrigin = "made"


class Placement(Stored):
    theme: str
    confidence: Share
    tier: str
    secondary: list[str]
    terms: list[str]
    typicality: Number
    subtheme: str = ""


class Tfidf(Stored):
    keys: list[str]
    labels: list[str]
    weights: Array
    rare_weight: Number


class Calibration(Stored):
    scores: Array
    chances: Array


class Relevance(Stored):
    profile: Array
    floors: Array


class Scorer(Stored):
    themes: list[str]
    weighting: Tfidf
    profiles: Sparse
    floors: Array
    calibration: Calibration
    relevance: Relevance | None = None
    seeded: tuple[str, ...] = ()
