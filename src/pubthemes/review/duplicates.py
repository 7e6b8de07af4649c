"""The user's word on duplicates: two papers are one, or they are not."""

from dataclasses import replace

import numpy as np

from pubthemes import sources
from pubthemes.result import Result
from pubthemes.review.context import Context
from pubthemes.review.new_records import with_edited_papers
from pubthemes.review.rescoring import current_scorer, place, with_rows
from pubthemes.review.revision import revised
from pubthemes.review.undo import recorded


def merge_papers(result: Result, kept: str, other: str) -> Result:
    """Folds `other` into `kept`, which keeps its place and takes any decision that it lacked."""
    kept, other = _ids(result, kept, other)
    after = with_edited_papers(result, sources.merge_papers(result.papers, kept, other), [kept])
    logged = [entry for entry in result.decisions if entry.paper == other]
    if logged and kept not in result.decided:
        taken = replace(logged[-1], paper=kept, ranked=False)
        after = replace(after, decisions=(*result.decisions, taken))
    if after.placements:
        after = revised(after, after.themes, after.placements, after.groups)
    return recorded(result, after, f"Merged the duplicate {other} into {kept}", "duplicates")


def separate(result: Result, paper: str, context: Context) -> Result:
    """Gives back the records that were merged into a paper, each placed by its own text."""
    [id] = _ids(result, paper)
    after = with_edited_papers(result, sources.separate(result.papers, id), [id])
    earlier = {record.id for record in result.records}
    rows = np.flatnonzero([record.id not in earlier for record in after.records])
    if after.themes:
        records, concepts = [after.records[row] for row in rows], after.concepts.rows(rows)
        placed = place(current_scorer(result, context), records, concepts, result.settings)
        after = revised(
            after, after.themes, with_rows(after.placements, rows, placed), after.groups
        )
    names = ", ".join(after.records[row].id for row in rows)
    return recorded(result, after, f"Separated {names} from {id}", "duplicates")


def keep_apart(result: Result, paper: str, other: str) -> Result:
    """Takes a pair off the list of possible duplicates for good."""
    one, other = _ids(result, paper, other)
    intake = sources.keep_apart(result.papers, one, other).intake
    description = f"Marked {one} and {other} as different papers"
    return recorded(result, replace(result, intake=intake), description, "duplicates")


def _ids(result: Result, *names: str) -> list[str]:
    return [result.records[row].id for row in result.rows_named(names)]
