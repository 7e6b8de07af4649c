"""The sub-themes of large themes, kept whole as papers come and go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import hypot

import numpy as np
from scipy.sparse import csr_array

from pubthemes.describe.terms import contrasting_terms
from pubthemes.describe.titles import OTHER, Titler
from pubthemes.text.corpus import Corpus
from pubthemes.text.numbering import lengths, running
from pubthemes.themes.features import Features
from pubthemes.themes.partition import members_of
from pubthemes.themes.subthemes import find_subthemes
from pubthemes.themes.types import Placement, Subtheme, Theme


@dataclass(frozen=True)
class Division:
    """The sub-themes of some themes, by their ids, and the sub-theme of each of their rows."""

    parts: Mapping[str, tuple[Subtheme, ...]]
    of_row: Mapping[int, str]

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
    rows = [row for own in lacking.values() for row in own]
    words, choices = words_of(rows), [parts[id] for id in lacking]
    scores = words.counts.astype(bool) @ _word_weights([*chain(*choices)], words).T
    edges = running(lengths(choices))
    first, end = np.repeat([edges[:-1], edges[1:]], lengths([*lacking.values()]), axis=1)
    cells = scores.tocoo()
    own = (first[cells.row] <= cells.col) & (cells.col < end[cells.row])
    table = np.zeros((len(rows), max(map(len, choices))))
    table[cells.row[own], (cells.col - first[cells.row])[own]] = cells.data[own]
    for row, best in zip(rows, table.argmax(axis=1).tolist(), strict=True):
        placed[row] = replace(placed[row], subtheme=parts[placed[row].theme][best].id)
    return placed


def _word_weights(parts: Sequence[Subtheme], words: Corpus) -> csr_array:
    """Unit rows, or the sub-theme with the heaviest terms would take every paper."""
    cells = []
    for row, part in enumerate(parts):
        length = hypot(*(term.weight for term in part.terms)) or 1
        for term in part.terms:
            keys = term.key.split()
            known = filter(words.column.__contains__, keys)
            cells += [(term.weight / length / len(keys), row, words.column[key]) for key in known]
    values, *places = np.array(cells).reshape(-1, 3).T
    return csr_array((values, tuple(np.array(places, np.intp))), (len(parts), len(words.terms)))


def subtheme_sizes(placements: Sequence[Placement]) -> Counter[str]:
    """By their ids."""
    return Counter(placement.subtheme for placement in placements)


def with_sizes(themes: Sequence[Theme], sizes: Counter[str]) -> tuple[Theme, ...]:
    """The themes, with these sizes for their sub-themes. One that is left empty goes."""

    def counted(theme: Theme) -> Theme:
        parts = tuple(replace(p, size=sizes[p.id]) for p in theme.subthemes if sizes[p.id])
        return replace(theme, subthemes=parts)

    return tuple(map(counted, themes))
