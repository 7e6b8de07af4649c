"""Digests of papers: the id of one that has no other, and the fingerprint of a set."""

import hashlib
from collections.abc import Iterable

import msgspec

from pubthemes.records import Record


def content_id(record: Record) -> str:
    """A hash of what the record says."""
    parts = [record.title, record.abstract, str(record.year), record.journal, *record.authors]
    parts += [record.volume, record.issue, record.pages]
    content = "\0".join(parts).encode("utf-8", "replace")
    # The letter keeps a spreadsheet from reading the id as a number.
    return "h" + hashlib.sha256(content).hexdigest()[:15]


def fingerprint(records: Iterable[Record]) -> str:
    """A hash of every field of every record."""
    digest, encode = hashlib.sha256(), msgspec.msgpack.Encoder(enc_hook=repr).encode
    for record in records:
        try:
            digest.update(encode(record))
        except (UnicodeEncodeError, OverflowError):  # Half a surrogate pair, or a huge number
            digest.update(ascii(record).encode())
    return digest.hexdigest()
