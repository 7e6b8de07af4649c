"""How far each theme can be relied on, in a word and a sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pubthemes.themes.features import Features
from pubthemes.themes.partition import labels_of
from pubthemes.themes.types import Theme

_STRONG_RATIO, _WEAK_RATIO = 3.0, 1.5
"""Times chance. Of the themes found in dealt-out text, hardly any reach 3, and a third 1.5."""
_STABLE, _UNSTABLE = 0.75, 0.5


def with_soundness(
    themes: Sequence[Theme], members: Mapping[str, np.ndarray], features: Features
) -> tuple[Theme, ...]:
    """The themes, judged by their papers and their stability, however they were made.

    A theme that no resampling has tested, such as a merged one, is at best moderate.
    """
    papers, ratios = features.weighted, np.zeros(len(themes))
    if themes and papers.chance.divides:
        rows = (members.get(theme.id, np.empty(0, int)) for theme in themes)
        ratios = papers.above_chance(labels_of(rows, len(papers)), len(themes))
    return tuple(
        replace(
            theme,
            soundness=_word(ratio, theme.stability),
            soundness_reason=f"{_cohesion(ratio)}{_repeatability(ratio, theme.stability)}.",
        )
        for theme, ratio in zip(themes, ratios.tolist(), strict=True)
    )


def _word(ratio: float, stability: float | None) -> str:
    if ratio < _WEAK_RATIO or (stability is not None and stability < _UNSTABLE):
        return "weak"
    return "strong" if ratio >= _STRONG_RATIO and (stability or 0) >= _STABLE else "moderate"


def _cohesion(ratio: float) -> str:
    if ratio <= 1:
        return "Its papers share no more wording than a theme of this size would by chance"
    only = "only " if ratio < _STRONG_RATIO else ""
    times = f"{max(ratio, 1.1):.1f}" if ratio < 10 else "10 or more"
    return (
        f"Its papers share {only}{times} times as much wording as a theme of this size "
        "would by chance"
    )


def _repeatability(ratio: float, stability: float | None) -> str:
    stable = stability is not None and stability >= _STABLE
    link = "and" if stable == (ratio >= _STRONG_RATIO) else "but"
    if stability is None:
        return f", {link} it has not been tested by searching again on resamples of the papers"
    found = "nearly whole" if stable else "only in part" if stability >= _UNSTABLE else "poorly"
    return f", {link} resamples of the papers find it again {found} (stability {stability:.2f})"
