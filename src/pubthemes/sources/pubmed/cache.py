"""Fetched records on disk, so that a fetch resumes and a rerun asks only for what is new."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from pubthemes import __version__
from pubthemes.progress import Progress
from pubthemes.records import Record

FRESH_DAYS = 30
"""After this a record is fetched again, as it may have gained MeSH or been retracted."""


def folder() -> Path:
    """PUBTHEMES_CACHE, or pubthemes' folder among the user's caches."""
    return Path(os.environ.get("PUBTHEMES_CACHE") or user_cache_path("pubthemes", appauthor=False))


class Cache:
    """One SQLite file per server and version. If it cannot be used, the fetch goes on without."""

    def __init__(self, server: str, progress: Progress) -> None:
        shape = [field.name for field in fields(Record)]
        tag = hashlib.sha256(f"{server} {__version__} {shape}".encode()).hexdigest()[:12]
        self.path = folder() / f"pubmed-{tag}.sqlite"
        self._progress = progress
        self._usable = True

    def get(self, pmids: Sequence[str]) -> dict[str, Record]:
        """Those of `pmids` that were fetched lately."""
        found: dict[str, Record] = {}
        since = time.time() - FRESH_DAYS * 86_400

        def look_up(database: sqlite3.Connection) -> None:
            query = "SELECT record FROM records WHERE pmid = ? AND fetched > ?"
            for pmid in pmids:
                for (text,) in database.execute(query, (pmid, since)):
                    found[pmid] = msgspec.json.decode(text, type=Record)

        self._use(look_up)
        return found

    def put(self, asked: Iterable[str], records: Iterable[Record]) -> None:
        """Keep one batch, all of it or none. What did not come back is forgotten."""
        rows = [(record.pmid, time.time(), msgspec.json.encode(record)) for record in records]

        def store(database: sqlite3.Connection) -> None:
            database.executemany("DELETE FROM records WHERE pmid = ?", [(pmid,) for pmid in asked])
            database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)

        self._use(store)

    def _use(self, action: Callable[[sqlite3.Connection], None]) -> None:
        if not self._usable:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS records (pmid TEXT PRIMARY KEY, fetched, record)"
                )
                action(database)
        except (OSError, sqlite3.Error, msgspec.DecodeError, TypeError) as error:
            self._usable = False
            self._progress.note(f"Going on without the cache {self.path}: {error}")
