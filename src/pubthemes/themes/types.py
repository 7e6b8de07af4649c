"""Themes, their groups, and where each paper belongs."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SubjectTerm:
    """A word or phrase that marks a theme."""

    key: str
    """The folded words, joined by spaces."""
    text: str
    """Its commonest spelling."""
    weight: float
    """Its alpha: the log-likelihood gained by tying the term to the theme."""


@dataclass(frozen=True)
class Subtheme:
    """A part of a large theme, with an id such as "T7.2"."""

    id: str
    title: str
    size: int
    terms: tuple[SubjectTerm, ...] = ()


@dataclass(frozen=True)
class Theme:
    """A subject, with a permanent id such as "T7"."""

    id: str
    title: str
    size: int
    group: str
    terms: tuple[SubjectTerm, ...]
    title_source: str = ""
    """The id of the paper that the title was taken from; empty if it has none."""
    stability: float | None = None
    """From 0 to 1: how well independent runs find the theme again."""
    hidden: bool = False
    title_origin: str = "made"
    """Whether the title was "made" from the papers, "typed" by the user or written by a "model"."""
    soundness: str = ""
    """How far it can be relied on: "strong", "moderate" or "weak"."""
    soundness_reason: str = ""
    subthemes: tuple[Subtheme, ...] = ()
    """Largest first. They share out all the theme's papers; a small theme has none."""
    seed_terms: tuple[str, ...] = ()
    """The user's terms, if the theme was seeded."""


@dataclass(frozen=True)
class Group:
    """Related themes, or one that has no relatives, with a permanent id such as "G2"."""

    id: str
    title: str
    title_origin: str = "made"


@dataclass(frozen=True, slots=True)
class Placement:
    """Where one paper belongs. An empty `theme` means nowhere."""

    theme: str = ""
    confidence: float = 0.0
    """Calibrated confidence of membership, which is not a chance of being right."""
    tier: str = ""
    """Either "core" or "related", or "moved" if the user put it there."""
    secondary: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    """The terms that placed it, strongest first."""
    typicality: float = 0.0
    """Orders a theme's papers, highest first."""
    subtheme: str = ""


def id_number(id: str) -> int:
    """The number in the id of a theme or a group, by which they are ordered."""
    return int(id[1:])
