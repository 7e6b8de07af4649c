"""The lines of RIS that stand for a record's own fields."""

from collections.abc import Sequence

from pubthemes.records import Record, Tag

OLD_NAMES = {"TI": "T1", "AB": "N2", "AU": "A1"}
"""Embase, Ovid and others write these tags by their older names."""
CITATION_TAGS = {"PY", "VL", "IS", "SP", "EP", "DO", "LA", "M3"}


def citation_tags(record: Record) -> list[Tag]:
    """The record's values for CITATION_TAGS."""
    first, _, last = record.pages.replace("–", "-").partition("-")
    tags = [("PY", str(record.year or "")), ("VL", record.volume), ("IS", record.issue)]
    tags += [("SP", first.strip()), ("EP", last.strip("- ")), ("DO", record.doi)]
    tags += [("LA", record.language), ("M3", "; ".join(record.publication_types))]
    return [tag for tag in tags if tag[1]]


def without_echoes(record: Record) -> Sequence[Tag]:
    """The record's `tags`, less those that `citation_tags` gives back letter for letter."""
    own = set(citation_tags(record))
    differing = {tag for tag, value in record.tags if (tag, value) not in own}
    if not differing.isdisjoint(("SP", "EP")):
        differing |= {"SP", "EP"}
    return [(tag, value) for tag, value in record.tags if tag in differing]
