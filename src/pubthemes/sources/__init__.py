"""Every way in: export files, PubMed queries and Python objects, with duplicates merged."""

from pubthemes.sources.duplicates import (
    Matches,
    deduplicate,
    difference,
    keep_apart,
    keys,
    match,
    merge_papers,
    restore,
    separate,
)
from pubthemes.sources.export import Export
from pubthemes.sources.gather import collect, read_all
from pubthemes.sources.objects import as_records, from_objects
from pubthemes.sources.online import fetch
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.reading import FileNotes, check_files, read_file

__all__ = [
    "Export",
    "FileNotes",
    "Matches",
    "Papers",
    "as_records",
    "check_files",
    "collect",
    "deduplicate",
    "difference",
    "fetch",
    "from_objects",
    "join",
    "keep_apart",
    "keys",
    "match",
    "merge_papers",
    "read_all",
    "read_file",
    "restore",
    "separate",
]
