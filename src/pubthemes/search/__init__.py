"""Finding papers with PubMed's syntax. `report/scripts/search` is its twin for the page."""

from pubthemes.search.index import Index, Matches
from pubthemes.search.rules import tables

__all__ = ["Index", "Matches", "tables"]
