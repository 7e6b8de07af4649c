"""Where exported files go."""

from collections.abc import Sequence
from pathlib import Path

from pubthemes.errors import UsageError
from pubthemes.export.formats import FORMATS, export
from pubthemes.export.ris import PER_THEME
from pubthemes.result import Result
from pubthemes.store.exports import write_exports


def export_to(
    result: Result,
    home: Path | None,
    output: Path | None,
    format: str | None,
    themes: Sequence[str] = (),
    per_theme: bool = False,
) -> list[Path]:
    """Writes the files to `output`, or else into the analysis's folder, and gives their paths."""
    if str(output) == "-":
        raise UsageError("Exports go to files, not to standard output.")
    named = output.suffix.lower().lstrip(".") if output and not output.is_dir() else ""
    if not format and named not in FORMATS:
        raise UsageError(f"Choose a format: {', '.join(FORMATS)}.")
    made = export(result, format or named, themes, per_theme)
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
    write_exports(files, home, PER_THEME if per_theme and not themes else ())
    return list(files)
