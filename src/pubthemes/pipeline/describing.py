"""Giving fitted themes their terms, titles and groups."""

import numpy as np

from pubthemes.pipeline.features import Features
from pubthemes.pipeline.fitting import Fit
from pubthemes.settings import Settings
from pubthemes.themes.groups import group_themes
from pubthemes.themes.partition import members_of
from pubthemes.themes.terms import subject_terms
from pubthemes.themes.types import Group, Theme
from pubthemes.titles import title_groups, title_themes


def describe(
    features: Features, fit: Fit, sizes: np.ndarray, settings: Settings
) -> tuple[tuple[Theme, ...], tuple[Group, ...]]:
    """The themes and their groups. `features` may hold only some of their papers."""
    records, corpus = features.records, features.corpus
    group_of = group_themes(fit.scorer.profiles, sizes)
    members = [
        rows[np.argsort(-fit.scores[rows], kind="stable")] for rows in members_of(fit.labels)
    ]
    titles = title_themes(records, corpus, members, settings)
    themes = tuple(
        Theme(
            id,
            title.text,
            size,
            f"G{group + 1}",
            subject_terms(corpus, rows),
            title.source,
            stability,
        )
        for id, title, size, rows, group, stability in zip(
            fit.scorer.themes,
            titles,
            sizes.tolist(),
            members,
            group_of.tolist(),
            fit.stability,
            strict=True,
        )
    )
    gathered = members_of(group_of)
    names = title_groups(
        records,
        corpus,
        [[members[theme] for theme in group] for group in gathered],
        [[titles[theme].text for theme in group] for group in gathered],
        settings,
    )
    return themes, tuple(Group(f"G{number + 1}", name) for number, name in enumerate(names))
