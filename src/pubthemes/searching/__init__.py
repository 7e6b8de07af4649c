"""Finding papers with PubMed's syntax. `report/scripts/search` is its twin for the page."""

from pubthemes.searching.index import Hits, Index
from pubthemes.searching.rules import tables

__all__ = ["Hits", "Index", "tables"]
