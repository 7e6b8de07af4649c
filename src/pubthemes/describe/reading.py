"""What to read first in a theme, and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pubthemes.describe.papers import Paper

_REVIEWS = ("systematic review", "review")
_STUDIES = ("randomised trial", "non-randomised trial", "observational study")
_ON_SUBJECT = 0.35
"""A paper that is less typical than this may be strong or new, but on something else."""
_YEARS_FOR_TYPICAL = 8
"""The most typical review is worth as much as one at the theme's edge that is this much newer."""


@dataclass(frozen=True)
class Reading:
    """A paper's id, and a few words on why to start with it."""

    paper: str
    reason: str


def reading_list(papers: Sequence[Paper]) -> tuple[Reading, ...]:
    """A recent review, the strongest study, a typical paper and the newest, where there are any."""
    reliable = [paper for paper in papers if not paper.record.warning]
    left = [paper for paper in reliable if not paper.excluded] or reliable
    left = [paper for paper in left if paper.record.abstract] or left
    left = [paper for paper in left if paper.typical >= _ON_SUBJECT] or left
    newest = max((paper.record.year or 0 for paper in papers), default=0)
    chosen = []

    def take(among: list[Paper], by: Callable[[Paper], float], why: Callable[[Paper], str]) -> None:
        if among:
            best = max(among, key=by)
            chosen.append(Reading(best.record.id, why(best)))
            left[:] = [paper for paper in left if paper is not best]

    take([p for p in left if p.design in _REVIEWS], _as_review, lambda p: _review(p, newest))
    take([p for p in left if p.design in _STUDIES], lambda paper: paper.strength, _study)
    take(left, lambda paper: paper.typical, lambda _: "A typical paper of this theme")
    take(
        [paper for paper in left if paper.record.year],
        lambda paper: paper.record.year or 0,
        lambda p: f"The newest{' other' * (p.record.year != newest)} paper, of {p.record.year}",
    )
    return tuple(chosen)


def _as_review(paper: Paper) -> float:
    return (paper.record.year or 0) + _YEARS_FOR_TYPICAL * (paper.typical + paper.strength)


def _review(paper: Paper, newest: int) -> str:
    year = paper.record.year
    recent = "recent " if year and newest - year <= 3 else ""
    return f"A {recent}{paper.design}{f', of {year}' if year else ''}"


def _study(paper: Paper) -> str:
    size = f" of {paper.sample_size:,}" if paper.sample_size else ""
    article = "an" if paper.design[0] in "aeiou" else "a"
    return (
        f"The strongest of the typical papers, by design and size: {article} {paper.design}{size}"
    )
