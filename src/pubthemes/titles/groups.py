"""The few subjects that together cover a group of themes."""

from collections.abc import Iterator, Sequence

import numpy as np

from pubthemes.titles.concise import repeats
from pubthemes.titles.subjects import Subject

_MOST_SUBJECTS = 3
_MOST_WORDS = 8
_LEAST_GAIN = 0.02


def covers(subjects: Sequence[Subject]) -> Iterator[tuple[Subject, ...]]:
    """Lists of subjects, best first. Each grows while that makes it a better search for the group."""
    subjects = [subject for subject in subjects if not subject.everywhere]
    for lead in subjects:
        if not lead.use:
            continue
        chosen = (lead,)
        while len(chosen) < _MOST_SUBJECTS and (more := _best_addition(chosen, subjects)):
            chosen = (*chosen, more)
        yield chosen


def _best_addition(chosen: tuple[Subject, ...], subjects: Sequence[Subject]) -> Subject | None:
    room = _MOST_WORDS - sum(len(subject.key.split()) for subject in chosen)
    before = _f1(chosen)
    gains = {
        subject: _f1((*chosen, subject)) - before
        for subject in subjects
        if len(subject.key.split()) <= room and not any(repeats(subject, c) for c in chosen)
    }
    ranked = sorted(gains, key=lambda subject: -gains[subject])
    return next((s for s in ranked if gains[s] >= _LEAST_GAIN and s.use), None)


def _f1(subjects: Sequence[Subject]) -> float:
    covered = np.max([subject.aboutness for subject in subjects], axis=0)
    outside = sum(subject.outside for subject in subjects)
    return float(2 * covered.sum() / (len(covered) + covered.sum() + outside))
