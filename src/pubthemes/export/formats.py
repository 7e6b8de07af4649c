"""What can be exported from an analysis, in which formats, and the files that each gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from pubthemes.errors import UsageError
from pubthemes.export import tables
from pubthemes.export.characteristics import characteristics, characteristics_summary
from pubthemes.export.evidence_map import evidence_map
from pubthemes.export.ris import ris, ris_per_theme
from pubthemes.export.selection import Selection
from pubthemes.export.table import Table, csv_bytes
from pubthemes.progress import SILENT, Progress
from pubthemes.result import UNPLACED, Result
from pubthemes.searching import Index

FIGURES, TABLES = ("svg", "png"), ("csv", "xlsx")
FORMATS = ("ris", *TABLES, *FIGURES)


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """An export. Unless one of the last four is set, it is the papers, or the figures."""

    format: str
    selection: Selection = Selection()
    per_theme: bool = False
    crosstab: tuple[str, ...] = ()
    """The rows and the columns of an evidence map."""
    characteristics: bool = False
    prisma: bool = False


@dataclass(frozen=True)
class Export:
    """Files by name, and the usual name of their folder; empty where there is one file."""

    files: dict[str, bytes]
    folder: str = ""


def export(
    result: Result, request: Request, index: Index | None = None, progress: Progress = SILENT
) -> Export:
    """The files that were asked for. `index` saves indexing the papers again for a search."""
    format, selection = _checked(request), request.selection
    if request.crosstab:
        chosen = selection.some_rows(result, index, progress) if selection else None
        down, across = request.crosstab
        counted = evidence_map(
            result, down, across, chosen, filters=selection.words, every_theme=not selection.themes
        )
        return Export(counted.files(format))
    if request.prisma:
        from pubthemes.export.prisma import prisma

        return Export({f"prisma.{format}": prisma(result, format)})
    if format in FIGURES:
        from pubthemes.export.figures import figures

        result.check_themes()
        return Export(figures(result, format), "figures")

    result.check_whole("export its papers")
    rows = selection.some_rows(result, index, progress)
    suffix = f"{_part_of_name(result, selection, rows)}.{format}"
    if request.characteristics:
        sheets = {"Studies": characteristics(result, rows)}
        sheets["Summary"] = characteristics_summary(result, rows)
        return Export({f"characteristics{suffix}": _table_file(sheets, format, result)})
    everyone = tables.assignments(result)
    papers = [everyone[row] for row in rows]
    if request.per_theme:
        result.check_themes()
        return Export(ris_per_theme(result, papers), "ris")
    if format == "ris":
        return Export({f"papers{suffix}": ris(result, papers)})
    sheets = {
        "Papers": tables.papers(result, papers, full=True),
        "Themes": tables.themes(result),
        "Disease clusters": tables.disease_clusters(result),
        "Findings": tables.findings(result),
    }
    name = "abstracts" if format == "csv" else "papers"
    return Export({f"{name}{suffix}": _table_file(sheets, format, result)})


def _checked(request: Request) -> str:
    """The format, once it is known to suit the rest of the request."""
    format = request.format.lower().lstrip(".")
    kinds = {
        "--per-theme": (request.per_theme, ("ris",)),
        "--crosstab": (request.crosstab, (*TABLES, *FIGURES)),
        "--characteristics": (request.characteristics, TABLES),
        "--prisma": (request.prisma, FIGURES),
    }
    asked = {option: formats for option, (value, formats) in kinds.items() if value}
    if format not in FORMATS:
        raise UsageError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    if len(asked) > 1:
        raise UsageError(f"Export one thing at a time: {' or '.join(asked)}.")
    for option, formats in asked.items():
        if format not in formats:
            raise UsageError(f"{option} is written as {' or '.join(formats)}, not as {format}.")
    if len(request.crosstab) not in (0, 2):
        raise UsageError("--crosstab takes two names, such as theme,design.")
    if request.selection and format in FIGURES and not request.crosstab:
        raise UsageError("These figures show every theme and paper. To leave a theme out, hide it.")
    return format


def _table_file(sheets: Mapping[str, Table], format: str, result: Result) -> bytes:
    """A CSV file has room for the first table only."""
    if format == "csv":
        return csv_bytes(next(iter(sheets.values())))
    from pubthemes.export.xlsx import workbook

    return workbook({name: sheet for name, sheet in sheets.items() if sheet.rows}, result.date)


def _part_of_name(result: Result, selection: Selection, rows: Sequence[int]) -> str:
    if selection != Selection(selection.themes) or any("." in id for id in selection.themes):
        return "-included" if selection == Selection(included=True) else "-selection"
    present = {result.placements[row].theme for row in rows if selection and result.placements}
    ids = (id or UNPLACED for id in (*(theme.id for theme in result.themes), "") if id in present)
    return "".join(f"-{id}" for id in ids)[:80]
