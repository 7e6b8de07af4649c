"""What a reviewer says of single papers: screening decisions, and corrections to facets."""

from dataclasses import replace

from pubthemes.facets import correction
from pubthemes.result import Result
from pubthemes.review.undo import recorded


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
