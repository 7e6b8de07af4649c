"""The formats that an analysis can be exported in, and the files that each gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from pubthemes.errors import UsageError
from pubthemes.export import tables
from pubthemes.export.ris import ris, ris_per_theme
from pubthemes.result import UNPLACED, Result

FIGURES = ("svg", "png")
FORMATS = ("ris", "xlsx", "csv", *FIGURES)


@dataclass(frozen=True)
class Export:
    """Files by name, and the usual name of their folder; empty where there is one file."""

    files: dict[str, bytes]
    folder: str = ""


def export(result: Result, format: str, themes: Sequence[str], per_theme: bool) -> Export:
    """The files of one format, for the papers of `themes` or else for all."""
    format = format.lower().lstrip(".")
    if format not in FORMATS:
        raise UsageError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    if per_theme and format != "ris":
        raise UsageError("Only RIS is written as one file per theme.")
    if per_theme or format in FIGURES:
        result.check_themes()
    if format in FIGURES:
        if themes:
            raise UsageError("Figures show every theme. To leave one out, hide it.")
        from pubthemes.export.figures import figures

        return Export(figures(result, format), "figures")

    result.check_whole("export its papers")
    papers = tables.assignments_in(result, themes) if themes else tables.assignments(result)
    if not papers:
        raise UsageError("No paper is unplaced, so there is nothing to export.")
    present = {paper.placement.theme for paper in papers} if themes else set()
    ids = [id or UNPLACED for id in (*(theme.id for theme in result.themes), "") if id in present]
    suffix = f"{''.join(f'-{id}' for id in ids)[:80]}.{format}"
    if per_theme:
        return Export(ris_per_theme(result, papers), "ris")
    if format == "ris":
        return Export({f"papers{suffix}": ris(result, papers)})
    table = tables.papers(result, papers, full=True)
    if format == "csv":
        return Export({f"abstracts{suffix}": tables.csv_bytes(table)})

    from pubthemes.export.xlsx import workbook

    sheets = {
        "Papers": table,
        "Themes": tables.themes(result),
        "Disease clusters": tables.disease_clusters(result),
    }
    filled = {name: sheet for name, sheet in sheets.items() if sheet.rows or sheet is table}
    return Export({f"papers{suffix}": workbook(filled, result.date)})
