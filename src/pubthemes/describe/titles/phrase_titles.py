"""The default titler: the phrases that authors wrote, alone, in pairs or in lists."""

from collections.abc import Iterator
from itertools import chain

from pubthemes.describe.titles.candidates import (
    Candidate,
    last_resorts,
    lists,
    main_subjects,
    pairs,
    reads_easily,
    singles,
)
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.scope import Scope
from pubthemes.describe.titles.spelling import Speller
from pubthemes.describe.titles.subjects import Subject, SubjectFinder
from pubthemes.describe.titles.types import Option
from pubthemes.themes.features import Features


class PhraseTitles:
    """Makes titles for any of the papers of one set."""

    def __init__(self, features: Features) -> None:
        self._records, self._finder = features.records, SubjectFinder(features)

    def options(self, scope: Scope) -> Iterator[Option]:
        """The titles that some papers could have, best first."""
        subjects = self._finder.subjects(scope)
        made = chain(singles(subjects), pairs(subjects, scope), lists(subjects, scope))
        ranked = sorted(filter(reads_easily, made), key=lambda candidate: -candidate.score)
        return (
            self._worded(one, scope) for one in [*ranked, *last_resorts(subjects, bool(ranked))]
        )

    def overview(self, scope: Scope) -> str:
        """The few subjects that the most papers are about."""
        main = main_subjects(self._finder.subjects(scope))
        return self._worded(main, scope).text if main.subjects else ""

    def _worded(self, candidate: Candidate, scope: Scope) -> Option:
        *others, last = (self._spelled(subject, scope) for subject in candidate.subjects)
        noun = " " + last.rpartition(" ")[2]
        if candidate.link == AND and all(other.endswith(noun) for other in others):
            others = [other.removesuffix(noun) for other in others]  # "Colon and gastric cancer"
        link = candidate.link if candidate.link.startswith("-") else f" {candidate.link}"
        text = f"{', '.join(others)}{link} {last}" if others else last
        main = max(candidate.subjects, key=lambda subject: subject.score)
        return Option(text, main.usual.headline.paper if main.usual else "", candidate.score)

    def _spelled(self, subject: Subject, scope: Scope) -> str:
        speller = Speller.of(self._records, scope.sample[subject.weights[scope.sample] > 0])
        if subject.usual:
            return speller.respell(subject.usual.text, subject.usual.headline.text)
        # A class is named in the vocabulary's case, which is only in doubt for the first word.
        first, space, rest = subject.name.partition(" ")
        return speller.respell(first, first) + space + rest
