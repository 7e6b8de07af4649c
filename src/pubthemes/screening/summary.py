"""How far screening has come, and whether it may stop."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from pubthemes.decisions import Decision, in_force
from pubthemes.errors import UsageError
from pubthemes.result import Result
from pubthemes.screening.stopping import Stopping, stopping_test


@dataclass(frozen=True)
class ScreeningProgress:
    """`papers` = `screened` + `remaining`, and `screened` = `included` + `excluded`."""

    papers: int
    screened: int
    included: int
    excluded: int
    remaining: int
    by_theme: Mapping[str, tuple[int, int, int]]
    """For each theme's id, and "" for the unplaced: its included, screened and all its papers."""
    stopping: Stopping | None
    advice: str
    """The test's verdict, or why it is not offered."""


def progress(result: Result, recall: float = 0.95, confidence: float = 0.95) -> ScreeningProgress:
    """The test asks whether `recall` of the relevant papers are found, with this `confidence`."""
    if not (0 < recall < 1 and 0 < confidence < 1):
        raise UsageError("The recall and the confidence must be between 0 and 1, such as 0.95.")
    decided = in_force(result.records, result.decisions)
    papers = result.totals.papers if result.totals else len(result.records)
    included, remaining = sum(decided.values()), papers - len(decided)
    latest = _since_papers_came(result, decided)
    stopping = None
    if not (advice := _why_no_test(result, latest, included, remaining)):
        stopping = stopping_test(latest, included, remaining, recall, confidence)
        advice = _verdict(stopping)
    counts = papers, len(decided), included, len(decided) - included, remaining
    return ScreeningProgress(*counts, _by_theme(result, decided), stopping, advice)


def _since_papers_came(result: Result, decided: Mapping[str, bool]) -> list[Decision]:
    """Each paper's last entry. Those before an update say nothing of the papers that it added."""
    last = max((n for n, update in enumerate(result.updates, 1) if update.added), default=0)
    entries: dict[str, Decision] = {}
    for entry in reversed(result.decisions):
        if entry.paper in decided and entry.updates >= last:
            entries.setdefault(entry.paper, entry)
    return list(reversed(entries.values()))


def _why_no_test(result: Result, latest: list[Decision], included: int, remaining: int) -> str:
    if not remaining:
        return "Every paper has been screened."
    if result.decisions and not latest:
        return (
            "An update has added papers, of which earlier decisions say nothing. The stopping "
            "test starts again with the next paper screened in ranked order."
        )
    if not (latest and latest[-1].ranked):
        return (
            "The stopping test holds only for papers screened in ranked order. It is offered once "
            "your latest decisions are the top of the ranking, with none skipped."
        )
    return "" if included else "The stopping test needs at least one included paper."


def _verdict(test: Stopping) -> str:
    claim = (
        f"you have found at least {100 * test.recall:g}% of the relevant papers, "
        f"with {100 * test.confidence:g}% confidence"
    )
    p = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
    if test.can_stop:
        return f"You may stop: by the stopping test, {claim} ({p})."
    return (
        f"Keep screening: the stopping test cannot yet say that {claim} ({p}). "
        f"It will after {test.more:,} more, if none of them is included."
    )


def _by_theme(result: Result, decided: Mapping[str, bool]) -> dict[str, tuple[int, int, int]]:
    themes = [placement.theme for placement in result.places]
    ids = (record.id for record in result.records)
    counts = Counter(zip(themes, map(decided.get, ids), strict=True))
    by_theme = {}
    for theme in (*(theme.id for theme in result.themes), ""):
        included, excluded, undecided = (counts[theme, one] for one in (True, False, None))
        if theme or included + excluded + undecided:
            by_theme[theme] = included, included + excluded, included + excluded + undecided
    return by_theme
