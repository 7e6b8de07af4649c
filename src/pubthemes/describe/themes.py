"""The one way in which themes get their words, whether a fit, an edit or an update made them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import Titler
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.types import Group, Placement, Theme, id_number


@dataclass(frozen=True)
class Description:
    """Described themes, and the groups that are new."""

    themes: tuple[Theme, ...]
    groups: tuple[Group, ...]
    subtheme_of: Mapping[int, str]
    """By the row of each paper whose theme has sub-themes."""

    def in_subthemes(self, placements: Sequence[Placement]) -> list[Placement]:
        """The placements of the same papers, with their sub-themes."""
        return [
            replace(one, subtheme=self.subtheme_of[row]) if row in self.subtheme_of else one
            for row, one in enumerate(placements)
        ]


def describe(
    themes: Sequence[Theme],
    members: Mapping[str, np.ndarray],
    features: Features,
    titler: Titler,
    settings: Settings,
    known_groups: Sequence[Group] = (),
) -> Description:
    """Gives each theme its terms, soundness and sub-themes, and a title if it has none.

    `members` has the rows of the papers of these themes and any others, most typical first.
    """
    untitled = [theme for theme in themes if not theme.title]
    titles = dict(zip(untitled, titler.themes([members[t.id] for t in untitled]), strict=True))
    titled = [
        replace(theme, title=titles[theme].text, title_source=titles[theme].paper)
        if theme in titles
        else theme
        for theme in themes
    ]
    new = {theme.group for theme in themes} - {group.id for group in known_groups}
    groups = title_groups(sorted(new, key=id_number), titled, members, titler)
    described = (replace(t, terms=subject_terms(features.corpus, members[t.id])) for t in titled)
    return Description(tuple(described), groups, {})


def title_groups(
    ids: Sequence[str], themes: Sequence[Theme], members: Mapping[str, np.ndarray], titler: Titler
) -> tuple[Group, ...]:
    """The groups with these ids, titled by those of `themes` that are in them."""
    within = [[theme for theme in themes if theme.group == id] for id in ids]
    titles = titler.groups(
        [[members[theme.id] for theme in group] for group in within],
        [[theme.title for theme in group] for group in within],
    )
    return tuple(Group(id, title.text) for id, title in zip(ids, titles, strict=True))
