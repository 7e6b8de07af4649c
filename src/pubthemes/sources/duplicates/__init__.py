"""Merge the records that are one paper, and never two different papers.

`blocking` picks the pairs, `compare` finds how their fields agree, `evidence` weighs that,
`clustering` joins the matches, and `fullest` makes one record of each cluster.
"""

from pubthemes.sources.duplicates.edits import (
    difference,
    keep_apart,
    merge_papers,
    restore,
    separate,
)
from pubthemes.sources.duplicates.matching import Matches, deduplicate, match
from pubthemes.sources.duplicates.profile import keys

__all__ = [
    "Matches",
    "deduplicate",
    "difference",
    "keep_apart",
    "keys",
    "match",
    "merge_papers",
    "restore",
    "separate",
]
