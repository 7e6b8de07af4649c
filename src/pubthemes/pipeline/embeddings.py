"""The user's own embeddings: checked, and tied to the distinct papers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pubthemes.errors import InputError
from pubthemes.progress import SILENT
from pubthemes.records import Record
from pubthemes.sources import Papers, match, without_placeholders
from pubthemes.text.space import unit_rows

Embeddings = Mapping[str, np.ndarray]
"""A unit vector for each paper, by its id."""
_MOST_DIMENSIONS = 8192


def read_embeddings(path: Path) -> np.ndarray:
    """A NumPy file, or rows of numbers between commas or spaces."""
    try:
        if path.suffix.lower() == ".npy":
            return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
        lines = path.read_text("utf-8-sig").replace(",", " ").splitlines()
        return np.loadtxt(lines, np.float32, ndmin=2)
    except (ValueError, EOFError) as error:
        raise InputError(
            f"{path} is no array of numbers. Give a .npy file, or a CSV file with no header."
        ) from error


def tie_embeddings(given: Any, items: Sequence[Record], papers: Papers) -> Embeddings:
    """`given` has a row for each of `items`. A paper given twice gets the mean of its rows."""
    try:
        matrix = np.asarray(given.toarray() if hasattr(given, "toarray") else given, np.float32)
    except (TypeError, ValueError):
        raise InputError(
            "embeddings must be an array of numbers, with one row per paper."
        ) from None
    if (
        matrix.ndim != 2
        or len(matrix) != len(items)
        or not 2 <= matrix.shape[1] <= _MOST_DIMENSIONS
    ):
        raise InputError(
            f"embeddings must have one row for each of the {len(items):,} records given, "
            f"duplicates included, and 2 to {_MOST_DIMENSIONS:,} columns. "
            f"Its shape is {matrix.shape}."
        )
    if not (finite := np.isfinite(matrix).all(axis=1)).all():
        raise InputError(f"Row {finite.argmin() + 1:,} of embeddings holds NaN or an infinity.")
    ids = match(Papers(without_placeholders(items, (), SILENT)), papers).ids
    number = {record.id: row for row, record in enumerate(papers)}
    sums = np.zeros((len(papers) + 1, matrix.shape[1]))
    np.add.at(sums, [number.get(id, -1) for id in ids], unit_rows(matrix.astype(float)))
    # Half precision is plenty, and is what the archive keeps.
    return dict(zip(number, unit_rows(sums).astype(np.float16), strict=False))
