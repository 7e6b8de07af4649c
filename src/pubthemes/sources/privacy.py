"""What of a record stays out of a file that is sent to others: notes, and paths of local files."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from pubthemes.records import Record
from pubthemes.sources.readers.columns import is_reference_column

_NOTE_TAGS = {"N1", "RN"}
_CUSTOM_TAG = re.compile(r"[CU]\d|LB|M2")
"""Fields that a reference manager leaves to its user. Zotero writes its Extra as M2."""
_ATTACHMENT_TAGS = {"L1", "L2", "L4"}
_PATH_SIGNS = frozenset("/\\:.")
_LOCAL_PATH = re.compile(
    r"(?i:\bfile:/|\binternal-pdf:|\bzotero://|\battachments:|\bsmb://)"
    r"|(?<![^\s;,|:\"'(])(?:[A-Za-z]\\?:(?:\\|/(?!/))|\\\\\w|~[/\\]|\.\.?[/\\]|/[\w.-]+/[\w.-])"
    r"|(?:^|;)(?![^;]{0,300}://)[^;]{0,300}\.(?i:pdf|docx?|epub)\b"
)
_PRIVATE_HEADER = re.compile(
    r"notes?(?![a-z])|\bnoti[zt]|\bnotas?\b|[ck]omment|remark|annot(?:e|ations?)\b|\bmemos?\b"
    r"|private|confidential|attachment|\b(?:files?|paths?|pdfs?|extra)\b"
)
_SENTENCE_WORDS = 5
"""A value this long that no other paper shares was written for that paper: it is no category."""


def is_local_path(value: str) -> bool:
    """Whether `value` tells where a file lies on someone's computer."""
    return not _PATH_SIGNS.isdisjoint(value) and _LOCAL_PATH.search(value) is not None


def private_columns(records: Iterable[Record]) -> frozenset[str]:
    """The names in `extra` that hold notes, other free text or local paths."""
    columns: dict[str, Counter[object]] = defaultdict(Counter)
    for record in records:
        for name, value in record.extra.items():
            columns[name][value] += 1
    return frozenset(name for name, counts in columns.items() if _is_private(name, counts))


def _is_private(name: str, counts: Counter[object]) -> bool:
    texts = [value for value in counts if isinstance(value, str)]
    if texts and _PRIVATE_HEADER.search(name.lower().replace("_", " ")):
        return True
    if any(map(is_local_path, texts)):
        return True
    own = (text for text in texts if counts[text] == 1)
    is_free_text = any(len(text.split()) >= _SENTENCE_WORDS for text in own)
    return is_free_text and not is_reference_column(name)


def public(record: Record, withheld: Collection[str]) -> Record:
    """The record without its notes, its local paths and the columns `withheld`."""
    if not (record.tags or record.notes or withheld):
        return record
    tags = tuple(tag for tag in record.tags if not _is_private_tag(*tag))
    extra = {name: value for name, value in record.extra.items() if name not in withheld}
    if not record.notes and len(tags) == len(record.tags) and len(extra) == len(record.extra):
        return record
    return replace(record, notes=(), tags=tags, extra=extra)


def _is_private_tag(tag: str, value: str) -> bool:
    if tag in _ATTACHMENT_TAGS and not value.lower().startswith(("http://", "https://")):
        return True
    is_remark = _CUSTOM_TAG.fullmatch(tag) and len(value.split()) >= _SENTENCE_WORDS
    return tag in _NOTE_TAGS or bool(is_remark) or is_local_path(value)
