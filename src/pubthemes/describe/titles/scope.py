"""The papers that one title speaks for, and how well a phrase does so."""

from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.weights import IN_TITLE, REPEATED

MOST = 0.5
"""A phrase is true of a theme if this share of its papers mention it."""
SOME = 0.35
"""The least share of a theme's papers for a subject in a list."""

_IN_ABSTRACT = bytes(range(REPEATED + 1))


class Level(NamedTuple):
    """What is asked of the title of a theme, a sub-theme or the whole set."""

    chance: float
    """How much of the precision that any term would have by chance is taken off."""
    papers_read: int
    """More titles cost time and bring no new phrase that most papers share."""


THEME = Level(chance=0, papers_read=40)
"""The subject of the whole search keeps some worth, as in "Rehabilitation in COVID-19"."""
SUBTHEME = Level(chance=0.8, papers_read=14)
"""It stands under its theme's title, so it should say what sets it apart."""
WHOLE_SET = Level(chance=0, papers_read=100)


class Fit(NamedTuple):
    """How well a phrase speaks for some papers."""

    share: float
    """The share of them that mention it."""
    titled: float
    """The share that have it in their titles."""
    recall: float
    precision: float
    """Beyond chance, as far as the level asks."""
    background: float
    """Its recall in all the papers that these are told from."""


class Scope:
    """Some papers, and those to tell them from (all, by default)."""

    def __init__(
        self, evidence: Evidence, level: Level, rows: np.ndarray, among: np.ndarray | None = None
    ) -> None:
        self.evidence, self.level, self.rows = evidence, level, rows
        self.sample = even_sample(rows, level.papers_read)
        """The papers whose text is read."""
        self._among = slice(None) if among is None else among
        self._everyone = len(evidence.has_abstract[self._among])
        self._chance = level.chance * len(rows) / self._everyone
        has_abstract = evidence.has_abstract[rows]
        self._abstracts_first = np.concatenate([rows[has_abstract], rows[~has_abstract]])
        self._abstracts = int(has_abstract.sum())

    def fit(self, weights: np.ndarray) -> Fit:
        """Takes a phrase, given its weight in every paper, as a search for these papers."""
        # On so few numbers, the methods of bytes are several times as quick as NumPy's.
        own = weights[self._abstracts_first].tobytes()
        size, total, found = len(own), sum(own), len(own) - own.count(0)
        everywhere = int(np.add.reduce(weights[self._among], dtype=np.int32)) or 1
        precision = total / everywhere
        return Fit(
            # A paper with no abstract may be about a subject that its title leaves out.
            found / (size - own.count(0, self._abstracts) / 2),
            len(own.translate(None, _IN_ABSTRACT)) / size,
            total / (IN_TITLE * size),
            max((precision - self._chance) / (1 - self._chance), precision / 10),
            everywhere / (IN_TITLE * self._everyone),
        )


def even_sample(rows: np.ndarray, size: int) -> np.ndarray:
    """At most `size` of the rows, evenly spaced and in order."""
    return rows if len(rows) <= size else rows[np.arange(size) * len(rows) // size]
