"""Tables too large for one CSV file, as Parquet."""

import os
from collections.abc import Sequence
from dataclasses import astuple, fields
from pathlib import Path
from tempfile import NamedTemporaryFile

from pubthemes.export.tables import Table
from pubthemes.records import Merge

_TYPES = {"year": "int32", "confidence": "float64"} | dict.fromkeys(
    ("theme_hidden", "retracted", "deleted"), "bool"
)


def write_papers(table: Table, path: Path) -> None:
    """One part. Types are stated, so that all the parts agree even where a column is empty."""
    import pyarrow
    from pyarrow.parquet import write_table

    columns = {
        name: pyarrow.array([row[index] for row in table.rows], _TYPES.get(name, "string"))
        for index, name in enumerate(table.header)
    }
    # A task that Dask runs twice must never leave half a part.
    with NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as partial:
        write_table(pyarrow.table(columns), partial)
    os.chmod(partial.name, path.parent.stat().st_mode & 0o666)  # noqa: PTH101
    Path(partial.name).replace(path)


def write_merges(merges: Sequence[Merge], path: Path) -> None:
    """The list of what was merged."""
    write_papers(Table([field.name for field in fields(Merge)], list(map(astuple, merges))), path)
