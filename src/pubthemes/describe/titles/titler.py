"""Titles for the themes, sub-themes and groups of one set of papers, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice

import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles.equation3 import equation_3_titles, load_parser
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.phrase_titles import PhraseTitles
from pubthemes.describe.titles.scope import GROUP, MOST, SUBTHEME, THEME, WHOLE_SET, Scope
from pubthemes.describe.titles.spelling import capitalised
from pubthemes.describe.titles.types import Option, Title
from pubthemes.describe.titles.words import ASPECTS, FUNCTION_WORDS
from pubthemes.settings import Settings
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

_REPEATED, _COMPARED = 0.8, 4
"""What is left to a group's title that one of its themes has, and how many others may beat it."""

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
        self._evidence, self._phrases = Evidence(features), PhraseTitles(features)
        self._used = set(map(_signature, taken))
        self._used_by_groups = set(self._used)

    def __reduce__(self) -> tuple[object, ...]:
        # Another process reads the papers' titles again sooner than it could receive them.
        used = {"_used": self._used, "_used_by_groups": self._used_by_groups}
        return Titler, (self._features, self._settings), used

    def themes(self, members: Sequence[np.ndarray]) -> list[Title]:
        """A title for each theme."""
        scopes = (Scope(self._evidence, THEME, [rows]) for rows in members)
        return _share_out(list(map(self._options, scopes)), self._used)

    def subthemes(
        self, parent: np.ndarray, parent_title: str, members: Sequence[np.ndarray]
    ) -> list[Title]:
        """A title for each part of a theme, which tells it from the rest of the theme."""
        theme = Scope(self._evidence, THEME, [parent])
        scopes = (Scope(self._evidence, SUBTHEME, [rows], among=theme) for rows in members)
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
        everything = Scope(self._evidence, WHOLE_SET, [np.arange(len(self._features.records))])
        return capitalised(self._phrases.overview(everything))

    def _options(self, scope: Scope) -> Iterator[Option]:
        if self._settings.titler_name == "equation-3":
            yield from equation_3_titles(self._features, scope, self._settings)
        options = self._phrases.options(scope)
        if best := next(options, None):
            yield best
            yield from options
            yield from (best._replace(text=f"{best.text}: {term}") for term in self._terms(scope))

    def _terms(self, scope: Scope) -> Iterator[str]:
        """Terms that most papers have. They can tell apart two themes with only one subject."""
        corpus = self._features.corpus
        present = corpus.counts[scope.rows].astype(bool)
        for term in subject_terms(corpus, scope.rows):
            if present[:, [corpus.column[term.key]]].sum() >= MOST * len(scope.rows):
                yield term.text

    def _group_options(
        self, themes: Sequence[np.ndarray], titles: Sequence[str]
    ) -> Iterator[Option]:
        """No other theme's title, and that of one of its own only if nothing else comes near."""
        own = set(map(_signature, titles))
        options = self._phrases.options(Scope(self._evidence, GROUP, themes))
        first = [
            one._replace(score=one.score * _REPEATED) if _signature(one.text) in own else one
            for one in islice(options, _COMPARED)
        ]
        ranked = chain(sorted(first, key=lambda one: -one.score), options)
        return (one for one in ranked if _signature(one.text) not in self._used - own)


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
    """Equal for titles that differ only in order, spelling, small words or an aspect's name."""
    keys = (key for key in keys_of(title) if key not in FUNCTION_WORDS)
    return frozenset(" ".join(ASPECTS.get((key,), [(key,)])[0]) for key in keys)
