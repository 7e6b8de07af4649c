"""Keeping sub-themes whole as papers come and go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pubthemes.text.corpus import Corpus
from pubthemes.themes.types import Placement, Subtheme, Theme


def in_subthemes(
    placements: Sequence[Placement],
    themes: Sequence[Theme],
    words_of: Callable[[list[int]], Corpus],
) -> list[Placement]:
    """A paper that is in none of its theme's sub-themes joins the one whose terms it has most.

    `words_of` counts the words of the papers at some rows.
    """
    parts = {theme.id: theme.subthemes for theme in themes if theme.subthemes}
    valid = {(id, part.id) for id, own in parts.items() for part in own}
    placed = list(placements)
    lacking = defaultdict(list)
    for row, one in enumerate(placements):
        if one.theme not in parts:
            placed[row] = replace(one, subtheme="") if one.subtheme else one
        elif (one.theme, one.subtheme) not in valid:
            lacking[one.theme].append(row)
    if not lacking:
        return placed
    words, start = words_of([row for rows in lacking.values() for row in rows]), 0
    for id, rows in lacking.items():
        present = words.counts[start : start + len(rows)].astype(bool)
        start += len(rows)
        scores = present @ np.column_stack([_word_weights(part, words) for part in parts[id]])
        for row, best in zip(rows, scores.argmax(axis=1).tolist(), strict=True):
            placed[row] = replace(placed[row], subtheme=parts[id][best].id)
    return placed


def _word_weights(part: Subtheme, words: Corpus) -> np.ndarray:
    """Unit length, or the sub-theme with the heaviest terms would take every paper."""
    weights = np.zeros(len(words.terms))
    length = np.linalg.norm([term.weight for term in part.terms]) or 1
    for term in part.terms:
        keys = term.key.split()
        for key in filter(words.column.__contains__, keys):
            weights[words.column[key]] += term.weight / length / len(keys)
    return weights


def with_sizes(themes: Sequence[Theme], placements: Sequence[Placement]) -> tuple[Theme, ...]:
    """The themes, with the papers of each sub-theme counted. One that is left empty goes."""
    sizes = Counter(placement.subtheme for placement in placements)

    def counted(theme: Theme) -> Theme:
        parts = tuple(replace(p, size=sizes[p.id]) for p in theme.subthemes if sizes[p.id])
        return replace(theme, subthemes=parts)

    return tuple(map(counted, themes))
