"""Ranking an analysis's papers from its decisions and from papers that the user names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes import sources
from pubthemes.decisions import in_force
from pubthemes.errors import UsageError
from pubthemes.records import EXCLUDE, Record
from pubthemes.result import Result
from pubthemes.screening.ranker import Ranker


@dataclass(frozen=True)
class Ranking:
    """The papers that are neither decided nor named, likeliest first."""

    rows: np.ndarray
    scores: np.ndarray
    missing: tuple[str, ...]
    """The known papers that the analysis lacks."""
    notes: tuple[str, ...]
    """What the user should be told, which includes `missing`."""


def rank(
    result: Result,
    like: Iterable[str] = (),
    unlike: Iterable[str] = (),
    *,
    examples: Sequence[Record] = (),
    ranker: Ranker | None = None,
) -> Ranking:
    """Learns from the decisions in force, overruled by the papers named in `like` and `unlike`.

    `examples` are relevant papers, unless their own decision says not. They teach the ranking even
    if the analysis lacks them. `ranker` saves time if it was made of the same records.
    """
    result.check_whole("be ranked")
    records = result.records
    relevant, missing = find_papers(result, like)
    irrelevant, missing_unlike = find_papers(result, unlike)
    if both := set(relevant) & set(irrelevant):
        raise UsageError(f"{records[min(both)].id} is named as both relevant and irrelevant.")
    held, lacking = _matched(result, examples)
    if missing and not (relevant or examples):
        raise UsageError(f"The analysis has none of the known papers: {', '.join(missing)}.")
    labels = labels_of(records, in_force(records, result.decisions) | held)
    labels[relevant], labels[irrelevant] = 1, -1
    if outside := [record for record in lacking if record.text.strip()]:
        ranker = Ranker([*records, *outside])
        labels = np.append(labels, [-1 if one.decision == EXCLUDE else 1 for one in outside])
    rows, scores = (ranker or Ranker(records)).order(labels)

    notes = [f"Not in this analysis: {name}" for name in (*missing, *missing_unlike)]
    notes += [
        f"Not in this analysis, but used to rank: {record.id} {record.title}"
        if record.text.strip()
        else f"Not in this analysis: {record.id}"
        for record in lacking
    ]
    if not (labels > 0).any():
        notes.append(
            "No paper is known to be relevant, so the most typical come first. "
            "Include one, or name one that you know, for a ranking that means more."
        )
    absent = (*missing, *missing_unlike, *(record.id for record in lacking))
    return Ranking(rows, scores, absent, tuple(notes))


def find_papers(result: Result, names: Iterable[str]) -> tuple[list[int], list[str]]:
    """The rows of papers named by id, PMID, DOI or link, each once; and the names of no paper."""
    rows = {name: result.row_named(name) for name in (str(name).strip() for name in names)}
    found = dict.fromkeys(row for row in rows.values() if row is not None)
    return list(found), [name for name, row in rows.items() if row is None]


def labels_of(records: Sequence[Record], decided: Mapping[str, bool]) -> np.ndarray:
    """1 for each included paper, -1 for each excluded one, and 0 for the rest."""
    return np.array([2 * decided[r.id] - 1 if r.id in decided else 0 for r in records], np.int8)


def _matched(result: Result, examples: Sequence[Record]) -> tuple[dict[str, bool], list[Record]]:
    """Whether each example that the analysis holds is relevant, by its id there; and the others."""
    if not examples:
        return {}, []
    papers = sources.Papers(result.records, result.intake)
    matches = sources.match(sources.Papers(tuple(examples)), papers)
    pairs = list(zip(matches.ids, examples, strict=True))
    held = {id: record.decision != EXCLUDE for id, record in pairs if id in matches.known}
    return held, [record for id, record in pairs if id not in held]
