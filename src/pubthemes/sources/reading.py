"""Read the user's files one by one, wherever that happens, and then judge them together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pubthemes.errors import InputError
from pubthemes.intake import Intake
from pubthemes.progress import Progress
from pubthemes.records import Record, Unreadable
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.export_file import ExportFile
from pubthemes.sources.papers import Papers
from pubthemes.sources.paths import File
from pubthemes.sources.readers.columns import Columns, check_found


@dataclass(frozen=True)
class FileNotes:
    """What reading a file showed, beside its papers."""

    is_export: bool
    headers: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    names_pmids: bool = False
    """It is a PMID list or PubMed CSV, whose abstracts are to be fetched."""


def read_file(
    file: File,
    columns: Columns | None,
    as_given: bool = False,
    seen: Callable[[Record], None] | None = None,
) -> tuple[Papers, FileNotes]:
    """All the records of one file. `seen` is given each as soon as it is read."""
    export = ExportFile(file.path, name=file.name, columns=columns, as_given=as_given)
    try:
        records = []
        for record in export:
            records.append(record)
            if seen:
                seen(record)
        papers = Papers(tuple(records), export.intake)
    except NotAnExportError as error:
        if file.folder is None:
            raise
        # A folder of exports often holds notes and PDFs too.
        cause = str(error).removeprefix(f"{file.path}: ").rstrip(".")
        stray = Unreadable(export.log.source, 1, cause)
        return Papers((), Intake(unreadable=(stray,))), FileNotes(is_export=False)
    log = export.log
    return papers, FileNotes(True, tuple(log.headers), tuple(log.cautions), log.names_pmids)


def check_files(
    files: Sequence[File], notes: Sequence[FileNotes], columns: Columns | None, progress: Progress
) -> None:
    """Pass on the cautions. Refuse a folder with no export, and a column that no file has."""
    useful = {file.folder for file, note in zip(files, notes, strict=True) if note.is_export}
    for file, note in zip(files, notes, strict=True):
        if file.folder not in useful:
            raise InputError(f"{file.folder}: the folder holds no exports.")
        for caution in note.cautions:
            progress.note(f"{file.path}: {caution}")
    check_found(columns or {}, dict.fromkeys(name for note in notes for name in note.headers))
