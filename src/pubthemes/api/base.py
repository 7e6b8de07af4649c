"""What every part of `Analysis` stands on."""

import warnings
from typing import TYPE_CHECKING

from pubthemes.api import arguments
from pubthemes.api.arguments import Ids, Where
from pubthemes.api.frames import frame
from pubthemes.export.selection import Selection
from pubthemes.export.table import Table
from pubthemes.progress import Progress
from pubthemes.result import Result
from pubthemes.workspace import Workspace

if TYPE_CHECKING:
    from pandas import DataFrame


class _Warnings(Progress):
    def note(self, message: str) -> None:
        warnings.warn(message, stacklevel=2)


WARNINGS = _Warnings()
"""For notes that change what a result means, such as how a search was read."""


class Handle:
    """Holds the workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def result(self) -> Result:
        """Its state, as frozen values."""
        return self.workspace.result

    def _frame(self, table: Table) -> "DataFrame":
        return frame(table, self.result.integer_ids)

    def _rows(
        self, themes: Ids = (), where: Where = (), search: str = "", included: bool = False
    ) -> list[int] | None:
        """The rows of a selection, or None if nothing narrows it."""
        chosen: Selection = arguments.selection(themes, where, search, included)
        return chosen.rows(self.result, self.workspace.index(), WARNINGS) if chosen else None
