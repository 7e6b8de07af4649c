"""Notice text that was not read: a column of titles or abstracts under a name that is not known."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from pubthemes.records import Record
from pubthemes.sources.readers import headers
from pubthemes.sources.readers.columns import NO_COLUMN, Columns, key

_FEWEST_WORDS = {"title": 4, "abstract": 6}
_FEWEST_WORDS_IN_NOTES = 30
_NOTES = re.compile(r"note|comment|remark|reason|extra", re.IGNORECASE)
_NOT_TEXT = re.compile(rf"\b(?:{'|'.join(headers.NOT_TEXT.split())})")
_WORD = re.compile(r"[^\W\d_]{2,}(?:[,.:]? |\.?$)|[\u3040-\u9fff]{2}")


class UnusedText:
    """Give it each record as it is read, and then ask for the `problem`."""

    def __init__(self, columns: Columns) -> None:
        self._watched = [field for field in _FEWEST_WORDS if field not in columns]
        self._records = 0
        self._lacking: Counter[str] = Counter()
        self._texts: dict[tuple[str, str], set[str]] = defaultdict(set)

    def add(self, record: Record) -> None:
        """Count one record."""
        self._records += 1
        for field in self._watched:
            if not getattr(record, field):
                self._lacking[field] += 1
                for name, value in record.extra.items():
                    if isinstance(value, str) and _is_prose(value, name, field):
                        self._texts[field, name].add(value)

    def problem(self, met: Mapping[str, str], option: Callable[[str, str], str]) -> str:
        """Why to stop, if most records lack a title or abstract that another column may hold.

        `met` is the log's headers, and `option` words the choice of a header for a field.
        """
        if set(map(key, met)) >= headers.OWN_SIGNS:
            return ""
        for field in reversed(self._watched):
            lacking = self._lacking[field]
            found = {
                name: sum(map(len, texts))
                for (which, name), texts in self._texts.items()
                if which == field and 2 * len(texts) > lacking and not _is_other(name, field, met)
            }
            if found and 2 * lacking > self._records:
                name = max(found, key=lambda name: found[name])
                return (
                    f"{lacking:,} of its {self._records:,} records have no {field}, but the column "
                    f"{name!r} holds text. To read that as the {field}, give "
                    f"{option(field, name)}; to go without, {option(field, NO_COLUMN)}"
                )
        return ""


def _is_other(name: str, field: str, met: Mapping[str, str]) -> bool:
    """Whether the header says that the column holds something else than `field`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if field == "abstract" and "title" in words:
        return True
    is_text = re.search(r"abstract|summary", words) is not None
    is_code = len(name) == 2 and name.isupper()  # as Web of Science names all its columns
    return (
        met.get(name, "notes") not in ("", "notes")
        or is_code
        or (not is_text and _NOT_TEXT.search(words) is not None)
    )


def _is_prose(value: str, name: str, field: str) -> bool:
    start = value[:400]
    words = len(_WORD.findall(start))
    fewest = _FEWEST_WORDS_IN_NOTES if _NOTES.search(name) else _FEWEST_WORDS[field]
    items = start.count(";") + start.count("|")
    return words >= fewest and words > 5 * items and not start.startswith(("{", '["'))
