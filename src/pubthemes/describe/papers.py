"""A theme's papers, as the choice of its findings and of what to read sees them."""

import math
from typing import NamedTuple

from pubthemes.records import Record

_STRENGTH = {
    "systematic review": 0.85,
    "randomised trial": 0.7,
    "non-randomised trial": 0.45,
    "observational study": 0.4,
    "review": 0.3,
    "case report": 0.05,
    "protocol": 0.0,
}
_UNRANKED = 0.25
"""Laboratory and qualitative studies, and those of unknown design, are outside the hierarchy."""
_PER_TENFOLD, _LARGEST = 0.075, 10_000


class Paper(NamedTuple):
    """One member of a theme."""

    record: Record
    conclusion: str
    design: str
    sample_size: int | None
    typical: float
    """Its rank in the theme: 1 for the most typical, falling towards 0."""
    excluded: bool = False
    """By the reviewer, in screening."""

    @property
    def strength(self) -> float:
        """From 0 to 1, by the usual hierarchy of evidence and then by size."""
        size = math.log10(min(self.sample_size or 1, _LARGEST))
        return _STRENGTH.get(self.design, _UNRANKED) + _PER_TENFOLD * size
