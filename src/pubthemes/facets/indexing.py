"""What a record's own publication types and MeSH headings say of its study."""

from pubthemes.facets.study import AGE_GROUPS, Value
from pubthemes.records import Record

_AGE_HEADINGS = {
    **dict.fromkeys(["infant", "infant, newborn", "infant, premature"], "infant"),
    **dict.fromkeys(["child", "child, preschool"], "child"),
    "adolescent": "adolescent",
    **dict.fromkeys(["young adult", "adult", "middle aged"], "adult"),
    **dict.fromkeys(["aged", "aged, 80 and over", "frail elderly"], "older adult"),
}


def indexed_ages(record: Record) -> tuple[Value, ...]:
    """The age groups among a record's headings, youngest first."""
    found = {_AGE_HEADINGS.get(heading.lower()): heading for heading in reversed(record.mesh)}
    return tuple(Value(group, "mesh", found[group]) for group in AGE_GROUPS if group in found)
