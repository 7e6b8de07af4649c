"""All writing to the terminal. Papers' text passes through `plain`, so it stays text."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

from pubthemes.progress import Progress

if TYPE_CHECKING:
    from pubthemes.export.table import Table

# Control characters drive the terminal, and direction overrides disguise a line.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """`text` on one line, without the characters that a terminal would obey."""
    return _ACTIVE.sub(" ", text)


def say(line: str = "", *, bold: bool = False) -> None:
    """Write one line of a result to standard output."""
    if bold and not os.environ.get("NO_COLOR"):
        typer.secho(plain(line), bold=True)
    else:
        sys.stdout.write(plain(line) + "\n")


def warn(line: str) -> None:
    """Write one line to standard error."""
    sys.stderr.write(plain(line) + "\n")


def say_json(rows: Iterable[Mapping[str, Any]]) -> None:
    """Write JSON lines to standard output, with every active character escaped."""
    for row in rows:
        line = json.dumps(row, ensure_ascii=False)
        sys.stdout.write(_ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")


def say_csv(table: "Table") -> None:
    """Write CSV to standard output, inert in a terminal as well as in a spreadsheet."""
    from pubthemes.export.table import Table, csv_text

    rows = [[plain(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    sys.stdout.write(
        csv_text(Table(list(map(plain, table.header)), rows, table.own)).replace("\r\n", "\n")
    )


def say_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Write aligned columns."""
    for line in table_lines(header, rows):
        say(line)


def table_lines(
    header: Sequence[str], rows: Sequence[Sequence[object]], indent: str = ""
) -> Iterator[str]:
    """Aligned columns, numbers to the right. A terminal's width cuts only a last one of terms."""
    import shutil

    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(header))]
    limit = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    may_cut = limit and header[-1] in ("Terms", "Concepts")
    for row in cells:
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        line = indent + "  ".join(padded).rstrip()
        room = max(limit or 0, len(line) - len(row[-1]) + 1)
        yield line[: room - 1] + "…" if may_cut and len(line) > room else line


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else plain(str(value))


class _Notes(Progress):
    def note(self, message: str) -> None:
        warn(message)


class _Lines(_Notes):
    """For a log file: one line per stage."""

    def stage(self, name: str, total: int | None = None) -> None:
        warn(f"{name}...")


class _Bar(_Notes):
    """For a terminal: the current stage, redrawn in place."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.display = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=5,
        )
        self._task = self.display.add_task("Starting", total=None)

    def stage(self, name: str, total: int | None = None) -> None:
        self.display.remove_task(self._task)
        self._task = self.display.add_task(plain(name), total=total)

    def advance(self, steps: int = 1) -> None:
        self.display.advance(self._task, steps)


@contextmanager
def progress_display(quiet: bool = False) -> Iterator[Progress]:
    """Show a job's stages and notes on standard error; with `quiet`, its notes alone."""
    if quiet:
        yield _Notes()
    elif not sys.stderr.isatty():
        yield _Lines()
    else:
        bar = _Bar()
        with bar.display:
            yield bar
