"""The id of a paper that has no other."""

import hashlib

from pubthemes.records import Record


def content_id(record: Record) -> str:
    """A hash of what the record says."""
    parts = [record.title, record.abstract, str(record.year), record.journal, *record.authors]
    parts += [record.volume, record.issue, record.pages]
    content = "\0".join(parts).encode("utf-8", "replace")
    # The letter keeps a spreadsheet from reading the id as a number.
    return "h" + hashlib.sha256(content).hexdigest()[:15]
