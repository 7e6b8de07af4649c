"""Where exported files go."""

from pathlib import Path

from msgspec.structs import replace

from pubthemes.errors import UsageError
from pubthemes.export.formats import FORMATS, Request, export
from pubthemes.export.ris import PER_THEME
from pubthemes.progress import Progress
from pubthemes.store.exports import write_exports
from pubthemes.workspace import Workspace


def export_to(
    workspace: Workspace, request: Request, output: Path | None, progress: Progress
) -> list[Path]:
    """Writes the files to `output`, or else into the analysis's folder, and gives their paths."""
    if str(output) == "-":
        raise UsageError("Exports go to files, not to standard output.")
    named = output.suffix.lower().lstrip(".") if output and not output.is_dir() else ""
    format, home = (
        request.format or (named if named in FORMATS else _usual(request)),
        workspace.home,
    )
    if not format:
        raise UsageError(f"Choose a format: {', '.join(FORMATS)}.")
    made = export(workspace.result, replace(request, format=format), workspace.index(), progress)
    if output is None:
        if home is None:
            raise UsageError("Say where to export to, or save the analysis first.")
        folder = home / made.folder
    elif made.folder and named in FORMATS:
        raise UsageError(f"This export is several files, so name a folder and not {output}.")
    else:
        folder = output
    files = {folder / name: content for name, content in made.files.items()}
    if output and named and not made.folder:
        [(path, content)] = files.items()
        if named in FORMATS and path.suffix != f".{named}":
            raise UsageError(f"{output} is not a name for a {path.suffix} file.")
        files = {output: content}
    write_exports(files, home, PER_THEME if request.per_theme and not request.selection else ())
    return list(files)


def _usual(request: Request) -> str:
    if request.crosstab or request.characteristics:
        return "csv"
    return "svg" if request.prisma else "ris" if request.per_theme else ""
