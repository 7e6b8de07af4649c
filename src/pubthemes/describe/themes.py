"""The one way in which themes get their words, whether a fit, a split or an update made them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import title_groups, title_themes
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.types import Group, Theme, id_number


def describe(
    new: Sequence[Theme],
    members: Mapping[str, np.ndarray],
    features: Features,
    settings: Settings,
    earlier: Sequence[Theme | Group] = (),
) -> tuple[tuple[Theme, ...], tuple[Group, ...]]:
    """The `new` themes with terms and titles, and those of their groups that are not `earlier`.

    `members` has the rows of each theme's papers, most typical first. No title repeats another.
    """
    records, corpus = features.records, features.corpus
    taken = [part.title for part in earlier if isinstance(part, Theme)]
    titles = title_themes(records, corpus, [members[t.id] for t in new], settings, taken=taken)
    themes = tuple(
        replace(
            theme,
            title=title.text,
            title_source=title.source,
            terms=subject_terms(corpus, members[theme.id]),
        )
        for theme, title in zip(new, titles, strict=True)
    )
    ids = sorted({theme.group for theme in themes} - {part.id for part in earlier}, key=id_number)
    within = [[theme for theme in themes if theme.group == id] for id in ids]
    names = title_groups(
        records,
        corpus,
        [[members[theme.id] for theme in group] for group in within],
        [[theme.title for theme in group] for group in within],
        settings,
        taken=[part.title for part in earlier if isinstance(part, Group)],
    )
    return themes, tuple(map(Group, ids, names))
