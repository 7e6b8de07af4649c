"""One input file, read as a stream of records."""

import os
from collections.abc import Iterator
from pathlib import Path

from pubthemes.errors import InputError
from pubthemes.intake import Intake
from pubthemes.records import Record, Source
from pubthemes.sources import content, formats, limits
from pubthemes.sources.building import build
from pubthemes.sources.raw import Log
from pubthemes.sources.readers.columns import Columns, check
from pubthemes.sources.readers.decision_column import decided
from pubthemes.sources.unused import UnusedText


class ExportFile:
    """Iterate over it for the file's records, duplicates included; then `intake` is their account.

    XML is never held whole, so a worker can read a file of NLM's in bounded memory. Nothing is
    fetched. A file that cannot be read raises InputError, possibly after some records.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        name: str = "",
        columns: Columns | None = None,
        as_given: bool = False,
    ) -> None:
        self.path = Path(path)
        self._columns, self._as_given = columns or {}, as_given
        check(self._columns)
        piped = self.path == content.STANDARD_INPUT
        self._shown = "standard input" if piped else str(self.path)
        name = name or ("stdin" if piped else self.path.name)
        self.log = Log(os.fsencode(name).decode("utf-8", "replace"))
        self._count = 0

    def __iter__(self) -> Iterator[Record]:
        self.log, self._count = Log(self.log.source), 0
        unused = UnusedText(self._columns)
        try:
            raws = formats.records(content.chunks(self.path), self._columns, self.log)
            for raw in decided(raws, self._columns, self.log):
                if record := build(raw, self.log, self._as_given):
                    self._count += 1
                    unused.add(record)
                    yield record
            if not self.log.names_pmids and (problem := unused.problem(self.log.headers, _option)):
                raise InputError(problem)
            if not self._count and not self.log.deleted:
                raise InputError(self._why_none())
        except InputError as error:
            raise type(error)(f"{self._shown}: {error}.") from None
        except RecursionError:
            raise InputError(f"{self._shown}: {limits.too_deep()}.") from None

    @property
    def intake(self) -> Intake:
        """What has been read so far, what could not be, and the PMIDs listed as deleted."""
        return Intake(
            sources=(Source(self.log.source, self.log.format, self._count),),
            unreadable=tuple(sorted(self.log.unreadable, key=lambda one: one.line)),
            deleted=tuple(self.log.deleted),
        )

    def _why_none(self) -> str:
        if not self.log.unreadable:
            return "it holds no records"
        first = self.log.unreadable[0]
        return f"no record in it can be read; at line {first.line}, {first.reason}"


def _option(field: str, header: str) -> str:
    return f"--column {field}={header}" if header.isidentifier() else f'--column "{field}={header}"'
