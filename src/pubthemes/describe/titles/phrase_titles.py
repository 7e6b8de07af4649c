"""The default titler: the phrases that authors wrote, and topics, alone, in pairs or in lists."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from pubthemes.describe.titles.candidates import Candidate, main_subjects, theme_candidates, widened
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.finder import SubjectFinder, distinct
from pubthemes.describe.titles.groups import ON_TOPIC, Group
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.phrases import Use
from pubthemes.describe.titles.scope import GROUP, THEME, Scope
from pubthemes.describe.titles.spelling import Speller
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.types import Option
from pubthemes.describe.titles.words import STUDIES
from pubthemes.themes.features import Features


class PhraseTitles:
    """Makes titles for any of the papers of one set."""

    def __init__(self, features: Features, evidence: Evidence) -> None:
        self._records, self._evidence = features.records, evidence
        self._finder, self._long_forms = SubjectFinder(features), features.corpus.long_forms
        self._of_theme: dict[bytes, list[Subject]] = {}

    def options(self, scope: Scope) -> Iterator[Option]:
        """The titles that a theme or sub-theme could have, best first."""
        rarer = self._finder.rarer(scope)
        return map(self._worded, theme_candidates(self._subjects(scope), rarer, scope))

    def group_options(
        self, themes: Sequence[np.ndarray], titles: Sequence[str]
    ) -> Iterator[Option]:
        """The titles that a group could have, given its themes' `titles`, best first."""
        themes = [rows for rows in themes if len(rows)]
        scope = Scope(self._evidence, GROUP, np.concatenate(themes))
        subjects = [self._subjects(Scope(self._evidence, THEME, rows)) for rows in themes]
        broader = self._finder.broader(scope, ON_TOPIC)
        group = Group(scope, subjects, list(map(len, themes)), titles, broader)
        return map(self._worded, group.candidates())

    def overview(self, scope: Scope) -> str:
        """The few subjects that the most papers are about."""
        written = self._finder.written(scope) or self._finder.uncommon(scope, 3)
        main = main_subjects(distinct(written, self._long_forms))
        main = widened(main, self._finder.scattered(scope))
        return self._worded(main).text if main.subjects else ""

    def _subjects(self, scope: Scope) -> list[Subject]:
        """A theme's are kept for its group."""
        if scope.level is not THEME:
            return self._finder.subjects(scope)
        if (key := scope.rows.tobytes()) not in self._of_theme:
            self._of_theme[key] = self._finder.subjects(scope)
        return self._of_theme[key]

    def _worded(self, candidate: Candidate) -> Option:
        *others, last = map(self._spelled, candidate.subjects)
        noun = " " + last.rpartition(" ")[2]
        are_alike = len({bool(subject.topic) for subject in candidate.subjects}) == 1
        if candidate.link == AND and are_alike and all(other.endswith(noun) for other in others):
            others = [other.removesuffix(noun) for other in others]  # "Colon and gastric cancer"
        link = candidate.link if candidate.link.startswith(("-", ",")) else f" {candidate.link}"
        text = (
            f"{', '.join(others)}{link} {last}" if others else f"{candidate.link} {last}".lstrip()
        )
        main = max(candidate.subjects, key=lambda subject: (bool(subject.uses), subject.score))
        return Option(text, main.usual.headline.paper if main.usual else "", candidate.score)

    def _spelled(self, subject: Subject) -> str:
        if subject.topic:
            return subject.name
        sample = subject.scope.sample
        speller = Speller.of(self._records, sample[subject.weights[sample] > 0])
        if subject.usual:
            text = speller.respell(subject.usual.text, subject.usual.headline.text)
            return text + _kind_of_study(text, subject.uses)
        # A class is named in the vocabulary's case, which is only in doubt for the first word.
        first, space, rest = subject.name.partition(" ")
        return speller.respell(first, first) + space + rest


def _kind_of_study(text: str, uses: Sequence[Use]) -> str:
    """The filler that ends a proper name, and so belongs to it: "Framingham Heart" + " Study"."""
    after, count = Counter(use.after for use in uses).most_common(1)[0]
    is_proper = " " in text and text.istitle()
    return f" {after.title()}" if is_proper and after in STUDIES and 2 * count >= len(uses) else ""
