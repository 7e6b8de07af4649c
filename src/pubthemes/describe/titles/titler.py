"""Titles for the themes, sub-themes and groups of one set of papers, no two alike."""

from collections.abc import Iterable, Sequence

import numpy as np

from pubthemes.describe.titles.choose import title_groups, title_themes
from pubthemes.describe.titles.grammar import load_parser
from pubthemes.describe.titles.types import Title
from pubthemes.settings import Settings
from pubthemes.themes.features import Features


def check_titler(settings: Settings) -> None:
    """Fail now if the parser that the settings name cannot be loaded."""
    load_parser(settings.parser)


class Titler:
    """Remembers the titles that it gives, and gives none that is `taken`."""

    def __init__(self, features: Features, settings: Settings, taken: Iterable[str] = ()) -> None:
        self._papers = features.records, features.corpus
        self._settings, self._taken = settings, list(taken)

    def themes(self, members: Sequence[np.ndarray]) -> list[Title]:
        """A title for each theme, given as its rows, most typical paper first."""
        found = title_themes(*self._papers, members, self._settings, taken=self._taken)
        self._taken += [title.text for title in found]
        return [Title(title.text, paper=title.source) for title in found]

    def subthemes(
        self, parent: np.ndarray, parent_title: str, members: Sequence[np.ndarray]
    ) -> list[Title]:
        """A title for each part of a theme, unlike the theme's and each other."""
        found = title_themes(*self._papers, members, self._settings, taken=[parent_title])
        return [Title(title.text, paper=title.source) for title in found]

    def groups(
        self, members: Sequence[Sequence[np.ndarray]], theme_titles: Sequence[Sequence[str]]
    ) -> list[Title]:
        """A title for each group. A group of one theme has that theme's title."""
        call = (*self._papers, members, theme_titles, self._settings)
        return list(map(Title, title_groups(*call, taken=self._taken)))

    def overview(self) -> str:
        """What the whole set is about, in a line."""
        everything = np.arange(len(self._papers[0]))
        return title_themes(*self._papers, [everything], self._settings)[0].text
