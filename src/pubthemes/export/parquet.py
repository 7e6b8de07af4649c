"""Tables too large for one CSV file, as Parquet."""

from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from uuid import uuid4

from pubthemes.export.table import Cell, Table
from pubthemes.intake import Merge
from pubthemes.store.files import PARTIAL, storage_errors

_TYPES = {"year": "int32", "sample_size": "int64", "confidence": "float64"} | dict.fromkeys(
    ("theme_hidden", "retracted", "deleted", "concern", "withdrawn"), "bool"
)


def write_table(table: Table, path: Path) -> None:
    """One file. Types are stated, so that all the parts agree even where a column is empty."""
    import pyarrow
    from pyarrow import parquet

    columns = {
        name: pyarrow.array([row[index] for row in table.rows], _TYPES[name])
        if name in _TYPES
        else pyarrow.array([_text(row[index]) for row in table.rows], "string")
        for index, name in enumerate(table.header)
    }
    # A task that Dask runs twice, even on two machines at once, must never leave half a part.
    partial = path.with_name(f".{uuid4().hex}{PARTIAL}")
    with storage_errors(f"Could not write {path}"):
        with partial.open("wb") as file:
            parquet.write_table(pyarrow.table(columns), file)
        partial.replace(path)


def write_merges(merges: Sequence[Merge], path: Path) -> None:
    """The list of what was merged."""
    header = [field.name for field in fields(Merge)]
    write_table(Table(header, list(map(attrgetter(*header), merges))), path)


def _text(cell: Cell) -> bytes | None:
    """JSON can hold half a surrogate pair, and UTF-8 cannot."""
    return None if cell is None else str(cell).encode(errors="replace")
