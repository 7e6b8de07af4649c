"""A title, and where it came from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Origin = Literal["made", "typed", "model"]


@dataclass(frozen=True)
class Title:
    """The title of a theme, sub-theme or group."""

    text: str
    origin: Origin = "made"
    """Made from the papers' words, typed by the user, or written by a language model."""
    paper: str = ""
    """The id of a paper that words its main phrase."""


class Option(NamedTuple):
    """A title that a titler offers."""

    text: str
    paper: str
    score: float
