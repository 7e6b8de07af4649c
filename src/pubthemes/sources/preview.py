"""What one file holds and how it was understood, to be shown before it is analysed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from pubthemes.errors import InputError
from pubthemes.records import Unreadable
from pubthemes.sources.export_file import ExportFile
from pubthemes.sources.readers.columns import Columns

FIRST_TITLES = 5
_OPENING = 120
"""Characters of its abstract that stand for a paper with no title."""


@dataclass(frozen=True)
class Preview:
    """The counts include duplicates. With a `problem`, they tell what was read before it."""

    name: str
    format: str
    records: int
    titles: int
    abstracts: int
    decisions: int
    columns: Mapping[str, str]
    """A table's headers in order, each with the field that it was taken for, or ""."""
    first_titles: tuple[str, ...]
    unreadable: tuple[Unreadable, ...]
    cautions: tuple[str, ...]
    names_pmids: bool
    """The abstracts are to be fetched from PubMed."""
    problem: str
    """Why the file cannot be analysed as it is. Another choice of `columns` may mend that."""


def preview(
    path: str | os.PathLike[str], columns: Columns | None = None, name: str = ""
) -> Preview:
    """Read a file through without keeping it, and without the network."""
    file = ExportFile(path, name=name, columns=columns)
    records = titles = abstracts = decisions = 0
    first, problem = [], ""
    try:
        for record in file:
            records += 1
            titles += bool(record.title)
            abstracts += bool(record.abstract)
            decisions += bool(record.decision)
            if records <= FIRST_TITLES:
                first.append(record.title or record.abstract[:_OPENING] or record.id)
    except InputError as error:
        problem = str(error).removeprefix(f"{file.path}: ")
    log = file.log
    return Preview(
        *(log.source, log.format, records, titles, abstracts, decisions, log.headers, tuple(first)),
        *(tuple(log.unreadable), tuple(log.cautions), log.names_pmids, problem),
    )
