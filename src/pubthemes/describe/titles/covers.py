"""The few subjects that together cover a group of themes, or a theme with no one subject."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice

import numpy as np

from pubthemes.describe.titles.known import is_kind_of, kind_of, shortest_name
from pubthemes.describe.titles.links import AND, MAX_WORDS, listed
from pubthemes.describe.titles.subjects import Subject, Subjects

_CHOICES = 3
_LEAST_GAIN = 0.08
_AGAIN = 0.15
"""What it is worth to cover a part a second time."""
_COVERED = 0.5
_REST = "other topics"
_BARE_WORD, _UNSHOWN = 0.5, 0.5


class _Parts:
    """What is to be covered. A part weighs the root of its size, so that small ones count.

    A subject covers a part as its mean aboutness there rises through the range `covering`.
    """

    def __init__(self, part_of: np.ndarray, covering: tuple[float, float]) -> None:
        self._part_of, self._sizes, self._covering = part_of, np.bincount(part_of), covering
        self._weights = np.sqrt(self._sizes) / np.sqrt(self._sizes).sum()

    def cover(self, subjects: Sequence[Subject]) -> np.ndarray:
        """How far each part is named by one of the subjects, from 0 to 1."""
        shares = [np.bincount(self._part_of, s.aboutness) / self._sizes for s in subjects]
        best = np.max([np.zeros(len(self._sizes)), *shares], axis=0)
        return np.asarray(np.interp(best, self._covering, (0, 1)))

    def covered(self, subjects: Sequence[Subject]) -> float:
        return float(self._weights @ self.cover(subjects))

    def open_papers(self, subjects: Sequence[Subject]) -> np.ndarray:
        """Each paper's share of the weight that is not covered yet."""
        return (self._weights * (1 + _AGAIN - self.cover(subjects)) / self._sizes)[self._part_of]


Offer = Callable[[list[Subject]], dict[Subject, float]]
"""Given the subjects so far, some that might come next, with the worth of what each covers."""


def of_papers(subjects: Subjects) -> Iterator[tuple[str, Subject]]:
    """Titles for a mixed theme, best first, each with its first subject."""
    parts = _Parts(np.arange(len(subjects.evidence.papers)), covering=(0, 0.25))
    setting = _setting(subjects)
    for chosen in _grow(parts, lambda chosen: _terms(subjects, parts, chosen, 0.4), most=2):
        if setting and (own := [s for s in chosen if not s.roots & setting.roots]):
            ending = f" in {shortest_name(setting.name.text)}"
            text = _text(own, parts, MAX_WORDS - len(ending.split())) + ending
            if len(text.split()) <= MAX_WORDS:
                yield text, own[0]
        yield _text(chosen, parts), chosen[0]


def _setting(subjects: Subjects) -> Subject | None:
    """The disease of the whole search, for a theme that nothing else names better."""
    evidence = subjects.evidence
    best = next(subjects.ranked(evidence.f1), None)
    if not best or not best.everywhere:
        return None
    usual = subjects.ranked(evidence.share * evidence.everywhere, least=_COVERED)
    return next((s for s in usual if kind_of(s.name.text) == "disease"), None)


def of_themes(
    subjects: Subjects, theme_of: np.ndarray, families: Sequence[Subject], shown: Set[str]
) -> Iterator[str]:
    """Titles for a group, best first. `shown` has the words of its themes' titles."""
    parts, power = _Parts(theme_of, covering=(0.1, 0.5)), 0.75

    def offer(chosen: list[Subject]) -> dict[Subject, float]:
        worth = {
            subject: value * (1 if set(subject.name.words) <= shown else _UNSHOWN)
            for subject, value in _terms(subjects, parts, chosen, power, bool(chosen)).items()
        }
        cover = parts.cover(chosen)
        for family in families:
            # A word that the papers do not use must earn its place by naming several themes.
            if (
                not family.everywhere
                and _fits(family, chosen)
                and np.count_nonzero(parts.cover([family]) - cover > 0.5) > 1
            ):
                worth[family] = family.precision**power * (0.4 + parts.covered([family]) / 2)
        return worth

    return (_text(chosen, parts) for chosen in _grow(parts, offer, most=4))


def _grow(parts: _Parts, offer: Offer, most: int) -> Iterator[list[Subject]]:
    """Add the subject that covers most of the rest, until one adds little; then go on."""
    chosen: list[Subject] = []
    while len(chosen) < most and (worth := offer(chosen)):
        before = parts.covered(chosen)
        gains = {subject: parts.covered([*chosen, subject]) - before for subject in worth}
        best = max(worth, key=lambda s: (gains[s] + _AGAIN * parts.covered([s]) + 0.01) * worth[s])
        enough = before >= _COVERED and sum(subject.length for subject in chosen) > 1
        if enough and gains[best] < _LEAST_GAIN:
            yield chosen
        chosen = [*chosen, best]
    if chosen:
        yield chosen


def _terms(
    subjects: Subjects,
    parts: _Parts,
    chosen: list[Subject],
    precision_power: float,
    shared: bool = False,
) -> dict[Subject, float]:
    """With `shared`, a subject of the whole search may serve if these papers have more of it."""
    evidence = subjects.evidence
    merits = evidence.shares(parts.open_papers(chosen)) * evidence.precision**precision_power
    may_serve = ~evidence.everywhere | (evidence.enriched & shared)
    ranked = subjects.ranked(merits * may_serve, beside=chosen)
    ranked = (subject for subject in ranked if shared or not subject.everywhere)
    return {
        subject: subject.precision**precision_power
        * subject.name.fitness
        * (1 if subject.length > 1 or kind_of(subject.name.text) else _BARE_WORD)
        for subject in islice((s for s in ranked if s.stands_alone and _fits(s, chosen)), _CHOICES)
    }


def _fits(subject: Subject, chosen: Sequence[Subject]) -> bool:
    return (
        not any(subject.roots & other.roots for other in chosen)
        and not (chosen and AND in subject.name.text)
        and sum(other.length for other in chosen) + subject.length < MAX_WORDS
    )


def _text(chosen: Sequence[Subject], parts: _Parts, room: int = MAX_WORDS) -> str:
    texts = [subject.name.text for subject in chosen]
    for family in chosen:
        others = [subject.name.text for subject in chosen if subject is not family]
        name = family.name.text
        if others and name.endswith("s") and all(is_kind_of(text, name) for text in others):
            return listed([*others, f"other {name}"])
    if parts.covered(chosen) >= _COVERED:
        return listed(texts)
    kept = texts[:1]
    for text in texts[1:]:
        if len(listed([*kept, text, _REST]).split()) <= room:
            kept.append(text)
    return listed([*kept, _REST])
