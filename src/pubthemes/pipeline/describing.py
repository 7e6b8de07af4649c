"""Giving fitted themes their groups, terms and titles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import Title, title_groups, title_themes
from pubthemes.parallel import Workers
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.corpus import Corpus
from pubthemes.themes.features import Features
from pubthemes.themes.finders import Fit
from pubthemes.themes.groups import group_themes
from pubthemes.themes.partition import means, members_of
from pubthemes.themes.types import Group, Theme


@dataclass(frozen=True)
class Description:
    """Themes whose titles another process may still be writing."""

    untitled: tuple[Theme, ...]
    _titles: Callable[[], tuple[list[Title], list[str]]]

    def titled(self) -> tuple[tuple[Theme, ...], tuple[Group, ...]]:
        """The themes and their groups, once the titles are there."""
        titles, names = self._titles()
        pairs = zip(self.untitled, titles, strict=True)
        themes = (replace(theme, title=new.text, title_source=new.source) for theme, new in pairs)
        return tuple(themes), tuple(Group(f"G{n + 1}", name) for n, name in enumerate(names))


def describe(
    features: Features, fit: Fit, sizes: np.ndarray, settings: Settings, workers: Workers
) -> Description:
    """`features` may hold only some of each theme's papers; `sizes` counts all."""
    group_of = group_themes(means(fit.points, fit.labels), sizes)
    members = [r[np.argsort(-fit.scores[r], kind="stable")] for r in members_of(fit.labels)]
    # A fresh copy leaves behind what the corpus has cached, which would be slow to send.
    call = (features.records, replace(features.corpus), members, group_of, settings)
    titles = workers.aside(_titles, *call)
    themes = (
        Theme(id, "", size, f"G{group + 1}", subject_terms(features.corpus, rows), "", stability)
        for id, size, rows, group, stability in zip(
            fit.scorer.themes,
            sizes.tolist(),
            members,
            group_of.tolist(),
            fit.stability,
            strict=True,
        )
    )
    return Description(tuple(themes), titles)


def _titles(
    records: Sequence[Record],
    corpus: Corpus,
    members: list[np.ndarray],
    group_of: np.ndarray,
    settings: Settings,
) -> tuple[list[Title], list[str]]:
    titles, gathered = title_themes(records, corpus, members, settings), members_of(group_of)
    return titles, title_groups(
        records,
        corpus,
        [[members[theme] for theme in group] for group in gathered],
        [[titles[theme].text for theme in group] for group in gathered],
        settings,
    )
