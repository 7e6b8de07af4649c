"""Making the entries of the screening log, and telling whether they follow the ranking."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from pubthemes.decisions import Decision, in_force
from pubthemes.errors import UsageError
from pubthemes.result import Result
from pubthemes.screening.ranker import Ranker
from pubthemes.screening.ranking import find_papers, labels_of

_OPEN_COMMANDS = 3
"""How many commands before this one may have recorded a part of the same batch."""


def decide(
    result: Result,
    names: Iterable[str],
    included: bool,
    *,
    ranker: Ranker | Callable[[], Ranker] | None = None,
    ranked: bool | None = None,
) -> tuple[Decision, ...]:
    """The entries to append to the log; none if the papers are already so decided.

    `ranked` says whether the papers were the next in the ranking. If it is None, that is worked
    out. A batch is often recorded by two commands, one to include and one to exclude. The command
    that completes it enters the whole batch again, in the order of the ranking.
    """
    result.check_whole("be screened")
    rows, missing = find_papers(result, names)
    if missing or not rows:
        raise UsageError(
            f"The analysis has no paper {', '.join(missing)}, so nothing was changed."
            if missing
            else "Name a paper by its id, PMID or DOI."
        )
    log, updates = result.decisions, len(result.updates)
    decided = in_force(result.records, log)
    ids = (result.records[row].id for row in rows)
    new = {id: included for id in ids if decided.get(id) != included}
    if ranked is None and new and decided.keys().isdisjoint(new):
        ranker = ranker() if callable(ranker) else ranker or Ranker(result.records)
        if batch := _completed_batch(result, new, ranker):
            return batch
    return tuple(
        Decision(id, included, bool(ranked) and id not in decided, len(log), updates) for id in new
    )


def _completed_batch(result: Result, new: dict[str, bool], ranker: Ranker) -> tuple[Decision, ...]:
    """Looks for a recent ranking whose top is exactly the papers decided since it was made."""
    records, log, updates = result.records, result.decisions, len(result.updates)
    recent = [entry for entry in reversed(log) if entry.updates == updates]
    unranked = list(takewhile(lambda entry: not entry.ranked, recent))
    starts = [len(log), *dict.fromkeys(entry.batch for entry in unranked)][: _OPEN_COMMANDS + 1]
    starts += [entry.batch for entry in recent[len(unranked) :][:1]]  # Further down the same list.
    for start in sorted(starts):
        since = {entry.paper: entry.included for entry in log[start:]} | new
        rows, _ = ranker.order(labels_of(records, in_force(records, log[:start])))
        top = [records[row].id for row in rows[: len(since)]]
        if since.keys() == set(top):
            entered = {entry.paper for entry in log[start:] if entry.ranked}
            fresh = (id for id in top if id not in entered)
            return tuple(Decision(id, since[id], True, start, updates) for id in fresh)
    return ()
