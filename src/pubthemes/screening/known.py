"""Known papers as a user gives them: by name, in a file of names, or in an export."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from pubthemes import sources
from pubthemes.errors import InputError
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.screening.ranking import find_papers
from pubthemes.searching.ids import id_key
from pubthemes.sources.content import read_text

_HEADERS = ("id", "ids", "pmid", "pmids", "doi", "dois")
_LABEL = re.compile(r"\b(?:pmids?|doi): *", re.IGNORECASE)
_PMID_OR_DOI = re.compile(r"\d+|10\.\d+/.+")


def read_known(
    result: Result,
    given: Iterable[str | Path],
    *,
    offline: bool = False,
    progress: Progress = SILENT,
) -> tuple[list[str], list[Record]]:
    """The `like` and the `examples` of `rank`. A list of names is never looked up in PubMed."""
    names: list[str] = []
    exports = []
    for one in map(str, given):
        if find_papers(result, [one])[0]:
            names.append(one)
        elif not os.path.exists(one):  # noqa: PTH110 - Path.exists fails on a long list of ids.
            names += _names_in(one, result) or [one]
        elif listed := _names_in(_text_of(Path(one)), result):
            names += listed
        else:
            exports.append(Path(one))
    if not exports:
        return names, []
    papers = sources.collect(exports, offline=offline, progress=progress)
    for record in papers.intake.unreadable:
        progress.note(f"Could not read {record.source}, line {record.line}: {record.reason}")
    return [*names, *papers.intake.not_returned], list(papers)


def _text_of(path: Path) -> str:
    try:
        return read_text(path)
    except InputError:  # A workbook or a folder, or else a fault that reading it will name.
        return ""


def _names_in(text: str, result: Result) -> list[str]:
    """Empty unless most of the text names papers."""
    names = re.findall(r'[^\s,"]+', re.sub(r";(?=\s|\d+(?:[\s;]|$)|$)", " ", _LABEL.sub("", text)))
    if names and names[0].lower() in _HEADERS:
        del names[0]
    held = {record.id for record in result.records}
    named = sum(name in held or bool(_PMID_OR_DOI.fullmatch(id_key(name))) for name in names[:100])
    return names if 2 * named > len(names[:100]) else []
