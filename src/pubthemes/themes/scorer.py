"""The one scorer that decides where a paper belongs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scorer:
    """Weights of terms for themes."""

    themes: tuple[str, ...]
