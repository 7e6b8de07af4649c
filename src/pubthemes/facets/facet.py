"""One way to divide papers, whatever its values come from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import column_sizes

Source = Literal["study", "concept", "record", "column", "analysis"]

_MOST_NUMBERS = 12
"""A column with more distinct numbers than this is cut into bands."""
_BANDS = 5


@dataclass(frozen=True, eq=False)
class Facet:
    """The values that each paper has. A paper with none is unknown."""

    name: str
    label: str
    source: Source
    values: tuple[str, ...]
    """Those that some paper has: commonest first, unless `ordered`."""
    papers: csr_array
    """Papers by `values`: 1 where the paper has the value."""
    ordered: bool = False
    """The values have an order of their own, as years do."""
    numbers: np.ndarray | None = None
    """For a numeric facet, each paper's number or NaN. `values` are then numbers or bands."""
    yes: str = ""
    """For a facet that answers a question, the value that means yes."""
    titles: tuple[str, ...] = ()
    """The title of each value, where the values are ids, as those of themes are."""

    @property
    def known(self) -> np.ndarray:
        """Whether each paper has a value."""
        return np.diff(self.papers.indptr) > 0

    @property
    def sizes(self) -> np.ndarray:
        """The number of papers with each value."""
        return column_sizes(self.papers)

    def lists(self) -> list[list[int]]:
        """Each paper's positions in `values`."""
        positions = self.papers.indices.tolist()
        return [positions[start:end] for start, end in pairwise(self.papers.indptr.tolist())]

    def rows(self, rows: Sequence[int] | np.ndarray) -> "Facet":
        """The facet of these papers alone, in this order, with all the same values."""
        chosen = np.asarray(rows, dtype=np.intp)
        numbers = None if self.numbers is None else self.numbers[chosen]
        return replace(self, papers=self.papers[chosen], numbers=numbers)


def categorical(
    name: str,
    label: str,
    source: Source,
    papers: Sequence[Sequence[str]],
    order: Iterable[str] | None = None,
) -> Facet:
    """A facet from each paper's values. `order` lists every possible value, if they have one."""
    counts = Counter(chain.from_iterable(papers))
    if order is None:
        values = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    else:
        values = [value for value in order if value in counts]
    position = {value: number for number, value in enumerate(values)}
    columns = np.fromiter(map(position.__getitem__, chain.from_iterable(papers)), np.int32)
    starts = np.cumsum([0, *map(len, papers)], dtype=np.int32)
    matrix = csr_array((np.ones_like(columns), columns, starts), (len(papers), len(values)))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return Facet(name, label, source, tuple(values), matrix, ordered=order is not None)


def numeric(
    name: str, label: str, source: Source, numbers: np.ndarray, edges: Sequence[float] | None = None
) -> Facet:
    """A facet from each paper's number, or NaN.

    `edges` are where bands begin, and none at all leaves each number a value of its own. By
    default, many distinct numbers are cut into bands of about as many papers each.
    """
    known = ~np.isnan(numbers)
    distinct = np.unique(numbers[known])
    if edges is None:
        edges = _even_edges(numbers[known]) if len(distinct) > _MOST_NUMBERS else ()
    if len(edges):
        names = _band_names(edges, whole=bool((distinct % 1 == 0).all()))
        positions = np.searchsorted(edges, numbers[known], side="right")
    else:
        names = [f"{number:.12g}" for number in distinct.tolist()]
        positions = np.searchsorted(distinct, numbers[known])
    used, columns = np.unique(positions, return_inverse=True)
    starts = np.concatenate([[0], np.cumsum(known)])
    matrix = csr_array((np.ones_like(columns), columns, starts), (len(numbers), len(used)))
    return Facet(name, label, source, tuple(names[n] for n in used), matrix, True, numbers)


def _even_edges(numbers: np.ndarray) -> list[float]:
    """Quantiles, rounded to the fewest digits that keep them apart."""
    above = numbers[numbers > numbers.min()]
    quantiles = np.quantile(numbers, np.arange(1, _BANDS) / _BANDS, method="higher")
    exact = np.unique(quantiles.clip(above.min())).tolist()
    for digits in range(2, 12):
        rounded = sorted({float(f"{edge:.{digits}g}") for edge in exact})
        if len(rounded) == len(exact) and rounded[0] > numbers.min():
            return rounded
    return list(exact)


def _band_names(edges: Sequence[float], whole: bool) -> list[str]:
    inner = [
        f"{low:.12g} to under {high:.12g}"
        if not whole
        else f"{low:.12g}" + f" to {high - 1:.12g}" * (high - low > 1)
        for low, high in pairwise(edges)
    ]
    return [f"under {edges[0]:.12g}", *inner, f"{edges[-1]:.12g} or more"]


def facet_key(name: str) -> str:
    """What the ways to type a facet's name share: "Age group" is "age_group"."""
    return re.sub(r"[\s-]+", "_", name.strip().casefold())
