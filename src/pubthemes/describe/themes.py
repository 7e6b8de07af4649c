"""The one way in which themes get their words, whether a fit, an edit or an update made them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import Headings, Titler
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features
from pubthemes.themes.groups import Heading, Titling, find_groups
from pubthemes.themes.partition import labels_of
from pubthemes.themes.soundness import with_soundness
from pubthemes.themes.types import Group, Theme, id_number

_AS_GOOD = 0.8
"""A group whose best title another group has may take one with this share of its score."""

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

    A part of a split theme, which has a group but no title, stays only under a heading that is
    true of it or that the user typed. The groups returned are new, or have a new title.
    """
    made = {group.id: group.title for group in earlier.groups if group.title_origin == "made"}
    inherited = {t.id: made[t.group] for t in themes if not t.title and t.group in made}
    themes = titled(themes, members, titler)
    themes = [replace(t, terms=subject_terms(features.corpus, members[t.id])) for t in themes]
    themes = with_soundness(themes, members, features)
    if inherited:
        themes = _without_strays(themes, inherited, members, titler, earlier)
    if all(theme.group for theme in themes):
        return tuple(themes), ()
    return _grouped(themes, members, features, titler, earlier)


def title_groups(
    ids: Sequence[str], themes: Sequence[Theme], members: Members, titler: Titler
) -> tuple[Group, ...]:
    """The groups with these ids, titled by those of `themes` that are in them."""
    headings = titler.headings([members[t.id] for t in themes], [t.title for t in themes])
    return _titled_groups(ids, [theme.group for theme in themes], headings, titler)


def _titled_groups(
    ids: Sequence[str], group_of: Sequence[str], headings: Headings, titler: Titler
) -> tuple[Group, ...]:
    within = [[at for at, group in enumerate(group_of) if group == id] for id in ids]
    titles = titler.groups(headings, within)
    return tuple(Group(id, title.text) for id, title in zip(ids, titles, strict=True))


def titled(themes: Sequence[Theme], members: Members, titler: Titler) -> list[Theme]:
    """The themes, with a title for each that had none."""
    ids = [theme.id for theme in themes if not theme.title]
    titles = dict(zip(ids, titler.themes([members[id] for id in ids]), strict=True))
    return [
        replace(theme, title=title.text, title_source=title.paper)
        if (title := titles.get(theme.id))
        else theme
        for theme in themes
    ]


def _without_strays(
    themes: Sequence[Theme],
    inherited: Mapping[str, str],
    members: Members,
    titler: Titler,
    earlier: Earlier,
) -> list[Theme]:
    """A theme leaves its group unless the heading that it `inherited` is true of it."""
    everyone = [*themes, *earlier.themes]
    headings = titler.headings([members[t.id] for t in everyone], [t.title for t in everyone])
    return [
        replace(theme, group="")
        if theme.id in inherited and not headings.is_true_of(inherited[theme.id], at)
        else theme
        for at, theme in enumerate(themes)
    ]


def _grouped(
    themes: Sequence[Theme], members: Members, features: Features, titler: Titler, earlier: Earlier
) -> tuple[tuple[Theme, ...], tuple[Group, ...]]:
    """A theme joins a group only if the title that the group keeps, or then gets, is true of it."""
    everyone = [*earlier.themes, *themes]
    rows = [members[theme.id] for theme in everyone]
    headings = titler.headings(rows, [theme.title for theme in everyone])
    # A lone theme's title would not be true of its new company.
    sizes = Counter(theme.group for theme in everyone)
    kept = {g.id: g.title for g in earlier.groups if sizes[g.id] > 1 or g.title_origin != "made"}

    def heading(group: tuple[int, ...]) -> Heading:
        if title := kept.get(max(everyone[at].group for at in group)):
            new = (at for at in group if not everyone[at].group)
            is_true = all(headings.is_true_of(title, at) for at in new)
            return Heading(inf if is_true else 0, [keys_of(title)])
        if len(group) == 1:
            return Heading(inf, [keys_of(headings.titles[group[0]])])
        if not (made := headings.candidates(group, oddments=False)):
            return Heading(0)
        best, *others = (one for one in made if one.score >= _AS_GOOD * made[0].score)
        good = [best, *(one for one in others if not one.subjects[0].is_umbrella)]
        return Heading(best.score, [sum((part.keys for part in one.subjects), ()) for one in good])

    ids = list(dict.fromkeys(theme.group for theme in everyone if theme.group))
    known = np.array([ids.index(theme.group) if theme.group else -1 for theme in everyone])
    labels = labels_of(rows, len(features.records))
    numbers = find_groups(features, labels, known, Titling(headings.profiles, heading))
    ids += [next(earlier.fresh_group_ids) for _ in range(len(ids), numbers.max() + 1)]
    group_of = [ids[number] for number in numbers.tolist()]
    untitled = sorted({ids[number] for number in numbers[known < 0]} - set(kept), key=id_number)
    own = zip(themes, group_of[len(earlier.themes) :], strict=True)
    grouped = tuple(replace(theme, group=group) for theme, group in own)
    return grouped, _titled_groups(untitled, group_of, headings, titler)
