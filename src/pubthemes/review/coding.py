"""What a reviewer says of single papers: screening decisions, and corrections to facets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pubthemes import screening
from pubthemes.facets import correction
from pubthemes.result import Result
from pubthemes.review.context import Context
from pubthemes.review.edits import named
from pubthemes.review.undo import recorded


def decide(
    result: Result, papers: Sequence[str], included: bool, ranked: bool | None, context: Context
) -> Result:
    """Includes or excludes papers. `ranked` is None if it is unknown whether they came next."""
    ranker = partial(context.ranker, result)
    entries = screening.decide(result, papers, included, ranker=ranker, ranked=ranked)
    ids = [entry.paper for entry in entries if result.decided.get(entry.paper) != entry.included]
    description = f"{'Included' if included else 'Excluded'} {named(ids, 'papers')}"
    after = replace(result, decisions=(*result.decisions, *entries))
    return recorded(result, after, description, "screening")


def correct(result: Result, paper: str, facet: str, value: str) -> Result:
    """Sets one facet of one paper."""
    [row] = result.rows_named([paper])
    fix = correction(result.records[row].id, facet, value)
    if str(result.facets.studies[row].cell(fix.facet) or "") == fix.value:
        return result
    after = replace(result, corrections=(*result.corrections, fix))
    description = (
        f"Set the {fix.facet.replace('_', ' ')} of {fix.paper} to {fix.value or 'unknown'}"
    )
    return recorded(result, after, description, "facets")
