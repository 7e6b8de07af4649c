"""Distinct ids for different papers that came with the same one."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace

from pubthemes.records import Record
from pubthemes.sources.duplicates.fullest import rank


def distinct(records: Sequence[Record], taken: Set[str] = frozenset()) -> list[Record]:
    """A shared id gets its file's name as a prefix and, if that is shared too, a number."""
    uses = Counter(record.id for record in records)
    clashes = [i for i, record in enumerate(records) if uses[record.id] > 1 or record.id in taken]
    used = set(uses) | set(taken)
    numbers: Counter[str] = Counter()
    renamed = list(records)
    for index in sorted(clashes, key=lambda index: rank(records[index])):
        record = records[index]
        id = stem = f"{record.source}:{record.id}" if record.source else record.id
        while id in used:
            numbers[stem] += 1
            id = f"{stem}#{numbers[stem] + 1}"
        used.add(id)
        renamed[index] = replace(record, id=id)
    return renamed


def original(record: Record) -> Record:
    """The record with the id that it had before `distinct`."""
    prefix = f"{record.source}:"
    if not record.id.startswith(prefix):
        return record
    stem, mark, number = record.id.removeprefix(prefix).rpartition("#")
    return replace(record, id=stem if mark and number.isdigit() else stem + mark + number)
