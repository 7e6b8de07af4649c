"""The one way in which themes get their words, whether a fit, an edit or an update made them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import Titler
from pubthemes.themes.features import Features
from pubthemes.themes.groups import find_groups
from pubthemes.themes.partition import labels_of
from pubthemes.themes.soundness import with_soundness
from pubthemes.themes.types import Group, Theme, id_number

Members = Mapping[str, np.ndarray]
"""The rows of each theme's papers, by its id. To be described, the most typical come first."""


@dataclass(frozen=True)
class Earlier:
    """What an analysis has beside the themes that are to be described."""

    themes: Sequence[Theme] = ()
    groups: Sequence[Group] = ()
    fresh_group_ids: Iterator[str] = field(default_factory=lambda: (f"G{n}" for n in count(1)))


def describe(
    themes: Sequence[Theme], members: Members, features: Features, titler: Titler, earlier: Earlier
) -> tuple[tuple[Theme, ...], tuple[Group, ...]]:
    """Gives each theme terms and soundness, and a title and a group if it has none.

    The groups that come with them are those that are new, or have a new title.
    """
    joining = {theme.id for theme in themes if not theme.group}
    themes = _grouped(_titled(themes, members, titler), members, features, earlier)
    themes = [replace(t, terms=subject_terms(features.corpus, members[t.id])) for t in themes]
    themes = with_soundness(themes, members, features)

    # A lone theme's title would not be true of its new company.
    sizes = Counter(theme.group for theme in earlier.themes)
    kept = {g.id for g in earlier.groups if sizes[g.id] > 1 or g.title_origin != "made"}
    untitled = sorted({t.group for t in themes if t.id in joining} - kept, key=id_number)
    groups = title_groups(untitled, [*earlier.themes, *themes], members, titler)
    return tuple(themes), groups


def title_groups(
    ids: Sequence[str], themes: Sequence[Theme], members: Members, titler: Titler
) -> tuple[Group, ...]:
    """The groups with these ids, titled by those of `themes` that are in them."""
    within = [[theme for theme in themes if theme.group == id] for id in ids]
    titles = titler.groups(
        [[members[theme.id] for theme in group] for group in within],
        [[theme.title for theme in group] for group in within],
    )
    return tuple(Group(id, title.text) for id, title in zip(ids, titles, strict=True))


def _titled(themes: Sequence[Theme], members: Members, titler: Titler) -> list[Theme]:
    ids = [theme.id for theme in themes if not theme.title]
    titles = dict(zip(ids, titler.themes([members[id] for id in ids]), strict=True))
    return [
        replace(theme, title=title.text, title_source=title.paper)
        if (title := titles.get(theme.id))
        else theme
        for theme in themes
    ]


def _grouped(
    themes: list[Theme], members: Members, features: Features, earlier: Earlier
) -> list[Theme]:
    if all(theme.group for theme in themes):
        return themes
    everyone = [*earlier.themes, *themes]
    ids = list(dict.fromkeys(theme.group for theme in everyone if theme.group))
    labels = labels_of((members[theme.id] for theme in everyone), len(features.records))
    known = np.array([ids.index(theme.group) if theme.group else -1 for theme in everyone])
    numbers = find_groups(features, labels, known)[len(earlier.themes) :].tolist()
    ids += [next(earlier.fresh_group_ids) for _ in range(len(ids), max(numbers) + 1)]
    return [replace(theme, group=ids[n]) for theme, n in zip(themes, numbers, strict=True)]
