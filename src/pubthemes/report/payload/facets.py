"""A facet as the scripts read it, with each value's name stored once."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pubthemes.export.palette import DESIGN_COLOURS
from pubthemes.facets import Facet
from pubthemes.records import EXCLUDE, INCLUDE

_COLOURS = {
    "design": DESIGN_COLOURS,
    "decision": {INCLUDE: "#109e7e", EXCLUDE: "#fa7547"},
}


def listed(facets: Sequence[Facet], rows: Sequence[int]) -> list[dict[str, Any]]:
    """The facets of some rows. Values that only other papers have are left out."""
    return [_listed(facet.rows(rows)) for facet in facets]


def _listed(facet: Facet) -> dict[str, Any]:
    used = np.flatnonzero(facet.sizes)
    names = [facet.values[position] for position in used.tolist()]
    data = {
        "key": facet.name,
        "title": facet.label,
        "kind": "decision" if facet.name == "decision" else facet.source,
        "ordered": facet.ordered,
        "unknown": "Undecided" if facet.name == "decision" else "Unknown",
        "yes": facet.yes,
        "names": names,
        "colours": _COLOURS.get(facet.name),
        # One flat list, and the length of each paper's run in it.
        "indices": np.searchsorted(used, facet.papers.indices).tolist(),
        "lengths": np.diff(facet.papers.indptr).tolist() if names else [],
    }
    if facet.numbers is not None:
        data["numbers"] = [None if math.isnan(n) else n for n in facet.numbers.tolist()]
    return data
