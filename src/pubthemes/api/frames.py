"""Tables as pandas DataFrames, which join back to the user's own."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from pubthemes.export.table import Table
from pubthemes.sources.readers.columns import Columns, Layout

if TYPE_CHECKING:
    from pandas import DataFrame, Series

# Without these, one missing year would turn every year into a float.
_TYPES = {"year": "Int64", "sample_size": "Int64", "confidence": "float64", "stability": "float64"}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def frame(table: Table, integer_ids: bool = False) -> "DataFrame":
    """The table with its text as it is: only files for spreadsheets get apostrophes."""
    from pandas import DataFrame

    types = {column: kind for column, kind in _TYPES.items() if column in table.header}
    made = DataFrame(list(table.rows), columns=list(table.header)).astype(types)
    for position in range(len(table.header) - table.own, len(table.header)):
        made[table.header[position]] = _typed([row[position] for row in table.rows])
    if integer_ids and "id" in made and all(map(_INTEGER.fullmatch, made["id"])):
        made["id"] = made["id"].astype("int64")
    return made


def _typed(cells: list[Any]) -> "Series":
    """A column of the user's, in which an empty cell is no reason to make numbers text."""
    from pandas import Series

    kinds = {type(cell) for cell in cells if cell != ""}
    if not kinds or not (kinds <= {int, float} or kinds == {bool}):
        return Series(cells)
    values = [None if cell == "" else cell for cell in cells]
    nullable = None in values and float not in kinds
    return Series(values, dtype=object).convert_dtypes() if nullable else Series(values)


def has_integer_ids(papers: Any, columns: Columns | None) -> bool:
    """Whether the ids are whole numbers in a frame or a list of dicts."""
    if hasattr(papers, "iloc"):
        start = papers.head(1).reset_index(
            drop=not any(papers.index.names) or papers.index.name in papers
        )
        rows = start.to_dict("records")
    else:
        rows = papers.head(1).to_dicts() if hasattr(papers, "to_dicts") else papers
    if not (isinstance(rows, Sequence) and rows and isinstance(rows[0], Mapping)):
        return False
    places = Layout(list(map(str, rows[0])), columns or {}).places
    place = places.get("id", places.get("pmid"))
    return place is not None and isinstance(list(rows[0].values())[place], Integral)


def like_input(made: "DataFrame", own: int, papers: Any) -> "DataFrame":
    """With a pandas frame's index, and with the last `own` columns as that frame has them."""
    if hasattr(papers, "iloc"):
        made.index = papers.index
        for name in made.columns[len(made.columns) - own :]:
            if list(papers.columns).count(name) == 1:
                made[name] = papers[name].array
    return made
