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
from pubthemes.sources.export_file import ExportFile
from pubthemes.sources.gather import collect, distinct_papers, read_all
from pubthemes.sources.objects import as_records, from_objects
from pubthemes.sources.online import count_hits, fetch
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.paths import File
from pubthemes.sources.placeholders import without_placeholders
from pubthemes.sources.preview import Preview, preview
from pubthemes.sources.reading import FileNotes, check_files, read_file

__all__ = [
    "ExportFile",
    "File",
    "FileNotes",
    "Matches",
    "Papers",
    "Preview",
    "as_records",
    "check_files",
    "collect",
    "count_hits",
    "deduplicate",
    "difference",
    "distinct_papers",
    "fetch",
    "from_objects",
    "join",
    "keep_apart",
    "keys",
    "match",
    "merge_papers",
    "preview",
    "read_all",
    "read_file",
    "restore",
    "separate",
    "without_placeholders",
]
