"""Every way in: export files, PubMed queries and Python objects, with duplicates merged."""

from pubthemes.sources.duplicates import Matches, deduplicate, match
from pubthemes.sources.export import Export
from pubthemes.sources.gather import collect, read_all
from pubthemes.sources.objects import as_records, from_objects
from pubthemes.sources.online import fetch
from pubthemes.sources.papers import Papers, join

__all__ = [
    "Export",
    "Matches",
    "Papers",
    "as_records",
    "collect",
    "deduplicate",
    "fetch",
    "from_objects",
    "join",
    "match",
    "read_all",
]
