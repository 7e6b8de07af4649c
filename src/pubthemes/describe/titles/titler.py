"""Titles for the themes, sub-themes and groups of one set of papers, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

import numpy as np

from pubthemes.describe.titles.candidates import GENERAL, main_subjects, theme_candidates
from pubthemes.describe.titles.equation3 import equation_3_titles, load_parser
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.finder import SubjectFinder
from pubthemes.describe.titles.groups import Headings
from pubthemes.describe.titles.scope import SUBTHEME, THEME, WHOLE_SET, Scope
from pubthemes.describe.titles.spelling import capitalised
from pubthemes.describe.titles.topics import TOPICS
from pubthemes.describe.titles.types import Option, Title
from pubthemes.describe.titles.wording import worded
from pubthemes.describe.titles.words import FUNCTION_WORDS
from pubthemes.settings import Settings
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

MIXED, OTHER = "Mixed subjects", "Other papers"
"""For a theme, and for a sub-theme, of which nothing particular is true."""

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
        self._evidence, self._finder = Evidence(features), SubjectFinder(features)
        self._used = set(map(_signature, taken))
        self._used_by_groups = set(self._used)

    def __reduce__(self) -> tuple[object, ...]:
        # Another process reads the papers' titles again sooner than it could receive them.
        used = {"_used": set(self._used), "_used_by_groups": set(self._used_by_groups)}
        return Titler, (self._features, self._settings), used

    def themes(self, members: Sequence[np.ndarray]) -> list[Title]:
        """A title for each theme."""
        scopes = (Scope(self._evidence, THEME, rows) for rows in members)
        return _share_out(list(map(self._options, scopes)), self._used)

    def subthemes(
        self, parent: np.ndarray, parent_title: str, members: Sequence[np.ndarray]
    ) -> list[Title]:
        """A title that tells each part of a theme from the rest of it, or else `OTHER`."""
        scopes = (Scope(self._evidence, SUBTHEME, rows, among=parent) for rows in members)
        telling = ((o for o in self._options(s) if not o.text.startswith(GENERAL)) for s in scopes)
        options = [chain(own, [Option(OTHER, "", 0)]) for own in telling]
        return _share_out(options, {_signature(parent_title)})

    def headings(self, members: Sequence[np.ndarray], titles: Sequence[str]) -> Headings:
        """What some themes, which have these titles, can stand under."""
        scopes = [Scope(self._evidence, THEME, rows) for rows in members]
        topics = self._finder.numbered(
            Scope(self._evidence, THEME, np.arange(1)), range(len(TOPICS))
        )
        return Headings(members, titles, list(map(self._finder.subjects, scopes)), topics)

    def groups(self, headings: Headings, groups: Sequence[Sequence[int]]) -> list[Title]:
        """A title that is true of each theme of each group. A group of one has its theme's."""
        several = [at for at, themes in enumerate(groups) if len(themes) > 1]
        options = [self._group_options(headings, groups[at]) for at in several]
        lone = [headings.titles[themes[0]] for themes in groups]
        self._used_by_groups |= {_signature(t) for at, t in enumerate(lone) if at not in several}
        made = dict(zip(several, _share_out(options, self._used_by_groups), strict=True))
        return [Title(made[at].text if at in made else own) for at, own in enumerate(lone)]

    def overview(self) -> str:
        """What the whole set is about, in a line; empty if its papers share nothing."""
        scope = Scope(self._evidence, WHOLE_SET, np.arange(len(self._features.records)))
        written = self._finder.written(scope) or self._finder.written(scope, scattered=True)
        topics = (one for one in self._finder.topics(scope) if not one.is_aspect)
        main = main_subjects(self._finder.distinct(written), self._finder.distinct(topics))
        return capitalised(worded(main, self._features.records).text) if main.subjects else ""

    def _options(self, scope: Scope) -> Iterator[Option]:
        if self._settings.titler_name == "equation-3":
            yield from equation_3_titles(self._features, scope, self._settings)
        for candidate in theme_candidates(self._finder.subjects(scope)):
            yield worded(candidate, self._features.records)

    def _group_options(self, headings: Headings, themes: Sequence[int]) -> Iterator[Option]:
        """At worst a group has its themes' titles."""
        yield from (worded(one, self._features.records) for one in headings.candidates(themes))
        yield Option("; ".join(headings.titles[theme] for theme in themes), "", 0)


def _share_out(options: Sequence[Iterator[Option]], used: set[_Signature]) -> list[Title]:
    """Each takes its best title that is not yet used. The one whose best scores most goes first."""
    best = [next(own, Option(MIXED, "", 0)) for own in options]
    titles = {}
    for at in sorted(range(len(best)), key=lambda at: -best[at].score):
        numbered = (best[at]._replace(text=f"{best[at].text} ({n})") for n in count(2))
        offered = chain([best[at]], options[at], numbered)
        free = (one for one in offered if one.text == OTHER or _signature(one.text) not in used)
        text, paper, _ = next(free)
        used.add(_signature(text))
        titles[at] = Title(capitalised(text), paper=paper)
    return [titles[at] for at in range(len(best))]


def _signature(title: str) -> _Signature:
    """Equal for titles that differ only in order, spelling or small words."""
    return frozenset(keys_of(title)) - FUNCTION_WORDS
