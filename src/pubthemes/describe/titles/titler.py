"""Titles for the themes, sub-themes and groups of one set of papers, no two alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

import numpy as np

from pubthemes.describe.titles.candidates import GENERAL
from pubthemes.describe.titles.equation3 import equation_3_titles, load_parser
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.phrase_titles import PhraseTitles
from pubthemes.describe.titles.scope import SUBTHEME, THEME, WHOLE_SET, Scope
from pubthemes.describe.titles.spelling import capitalised
from pubthemes.describe.titles.types import Option, Title
from pubthemes.describe.titles.words import FUNCTION_WORDS
from pubthemes.settings import Settings
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

_Signature = frozenset[str]


def check_titler(settings: Settings) -> None:
    """Fail now if the parser that the settings name cannot be loaded."""
    load_parser(settings.parser)


class Titler:
    """Remembers the titles that it gives, and gives none that is `taken`.

    A theme is given as its rows in `features`, most typical paper first.
    """

    def __init__(self, features: Features, settings: Settings, taken: Iterable[str] = ()) -> None:
        self._features, self._settings = features, settings
        self._evidence = Evidence(features)
        self._phrases = PhraseTitles(features, self._evidence)
        self._used = set(map(_signature, taken))
        self._used_by_groups = set(self._used)

    def __reduce__(self) -> tuple[object, ...]:
        # Another process reads the papers' titles again sooner than it could receive them.
        used = {"_used": self._used, "_used_by_groups": self._used_by_groups}
        return Titler, (self._features, self._settings), used

    def themes(self, members: Sequence[np.ndarray]) -> list[Title]:
        """A title for each theme."""
        scopes = (Scope(self._evidence, THEME, rows) for rows in members)
        return _share_out(list(map(self._options, scopes)), self._used)

    def subthemes(
        self, parent: np.ndarray, parent_title: str, members: Sequence[np.ndarray]
    ) -> list[Title]:
        """A title for each part of a theme, which tells it from the rest of the theme."""
        scopes = (Scope(self._evidence, SUBTHEME, rows, among=parent) for rows in members)
        return _share_out(list(map(self._options, scopes)), {_signature(parent_title)})

    def groups(
        self, members: Sequence[Sequence[np.ndarray]], theme_titles: Sequence[Sequence[str]]
    ) -> list[Title]:
        """A title for each group. A group of one theme has that theme's title."""
        several = [at for at, themes in enumerate(members) if len(themes) > 1]
        options = [self._group_options(members[at], theme_titles[at]) for at in several]
        made = dict(zip(several, _share_out(options, self._used_by_groups), strict=True))
        return [
            Title(made[at].text if at in made else own[0]) for at, own in enumerate(theme_titles)
        ]

    def overview(self) -> str:
        """What the whole set is about, in a line; empty if its papers share nothing."""
        everything = Scope(self._evidence, WHOLE_SET, np.arange(len(self._features.records)))
        return capitalised(self._phrases.overview(everything))

    def _options(self, scope: Scope) -> Iterator[Option]:
        if self._settings.titler_name == "equation-3":
            yield from equation_3_titles(self._features, scope, self._settings)
        yield from self._phrases.options(scope)

    def _group_options(
        self, themes: Sequence[np.ndarray], titles: Sequence[str]
    ) -> Iterator[Option]:
        """None is the title of a theme of another group."""
        others = self._used - set(map(_signature, titles))
        options = self._phrases.group_options(themes, titles)
        return (one for one in options if _signature(one.text) not in others)


def _share_out(options: Sequence[Iterator[Option]], used: set[_Signature]) -> list[Title]:
    """Each takes its best title that is not yet used. The one whose best scores most goes first."""
    best = [next(own, Option("Untitled", "", 0)) for own in options]
    titles = {}
    for at in sorted(range(len(best)), key=lambda at: -best[at].score):
        numbered = (best[at]._replace(text=f"{best[at].text} ({n})") for n in count(2))
        unused = (
            o for o in chain([best[at]], options[at], numbered) if _signature(o.text) not in used
        )
        text, paper, _ = next(unused)
        used.add(_signature(text))
        titles[at] = Title(capitalised(text), paper=paper)
    return [titles[at] for at in range(len(best))]


def _signature(title: str) -> _Signature:
    """Equal for titles that differ only in order, spelling or small words.

    All titles of general aspects are equal but for a number, so that a second says more.
    """
    if title.lower().startswith(GENERAL):
        return frozenset({GENERAL, *re.findall(r"\(\d+\)$", title)})
    return frozenset(keys_of(title)) - FUNCTION_WORDS
