"""The sub-themes of large themes, kept whole as papers come and go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.describe.terms import contrasting_terms
from pubthemes.describe.titles import OTHER, Titler
from pubthemes.text.corpus import Corpus
from pubthemes.themes.features import Features
from pubthemes.themes.partition import members_of
from pubthemes.themes.subthemes import find_subthemes
from pubthemes.themes.types import Placement, Subtheme, Theme


@dataclass(frozen=True)
class Division:
    """The sub-themes of some themes, by their ids, and the sub-theme of each of their rows."""

    parts: Mapping[str, tuple[Subtheme, ...]]
    of_row: Mapping[int, str]

    def __or__(self, other: "Division") -> "Division":
        return Division({**self.parts, **other.parts}, {**self.of_row, **other.of_row})

    def themes(self, themes: Sequence[Theme]) -> tuple[Theme, ...]:
        """The themes with their sub-themes."""
        return tuple(replace(t, subthemes=self.parts.get(t.id, t.subthemes)) for t in themes)

    def placements(self, placements: Sequence[Placement]) -> tuple[Placement, ...]:
        """The placements of the same papers, with their sub-themes."""
        return tuple(
            replace(one, subtheme=self.of_row[row]) if row in self.of_row else one
            for row, one in enumerate(placements)
        )


def divide(
    themes: Sequence[Theme], members: Mapping[str, np.ndarray], features: Features, titler: Titler
) -> Division:
    """Finds and titles the parts of each theme. It takes longer than describing the themes."""
    parts: dict[str, tuple[Subtheme, ...]] = {}
    of_row: dict[int, str] = {}
    for theme in themes:
        rows, subthemes = members[theme.id], []
        if (labels := find_subthemes(features, rows)) is not None:
            each, titles = _titled([rows[own] for own in members_of(labels)], rows, theme, titler)
            described = zip(each, titles, contrasting_terms(features.corpus, each), strict=True)
            for number, (own, title, terms) in enumerate(described, 1):
                subthemes.append(Subtheme(f"{theme.id}.{number}", title, len(own), terms))
                of_row |= dict.fromkeys(own.tolist(), subthemes[-1].id)
        parts[theme.id] = tuple(subthemes)
    return Division(parts, of_row)


def _titled(
    parts: list[np.ndarray], rows: np.ndarray, theme: Theme, titler: Titler
) -> tuple[list[np.ndarray], list[str]]:
    """Parts with no subject of their own become one, which comes last, unless all are such."""
    titles = [title.text for title in titler.subthemes(rows, theme.title, parts)]
    named = {title: own for title, own in zip(titles, parts, strict=True) if title != OTHER}
    if not named:
        return parts, [f"Part {number}" for number in range(1, len(parts) + 1)]
    if len(named) < len(parts):
        named[OTHER] = rows[~np.isin(rows, np.concatenate(list(named.values())))]
    return list(named.values()), list(named)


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


def subtheme_sizes(placements: Sequence[Placement]) -> Counter[str]:
    """By their ids."""
    return Counter(placement.subtheme for placement in placements)


def with_sizes(themes: Sequence[Theme], sizes: Counter[str]) -> tuple[Theme, ...]:
    """The themes, with these sizes for their sub-themes. One that is left empty goes."""

    def counted(theme: Theme) -> Theme:
        parts = tuple(replace(p, size=sizes[p.id]) for p in theme.subthemes if sizes[p.id])
        return replace(theme, subthemes=parts)

    return tuple(map(counted, themes))
