"""Tables as pandas DataFrames."""

from typing import TYPE_CHECKING

from pubthemes.export.tables import Table

if TYPE_CHECKING:
    from pandas import DataFrame

# Without these, one missing year would turn every year into a float.
_TYPES = {"year": "Int64", "sample_size": "Int64", "confidence": "float64", "stability": "float64"}


def frame(table: Table) -> "DataFrame":
    """The table with its text as it is: only files for spreadsheets get apostrophes."""
    from pandas import DataFrame

    types = {column: kind for column, kind in _TYPES.items() if column in table.header}
    return DataFrame(list(table.rows), columns=list(table.header)).astype(types)
