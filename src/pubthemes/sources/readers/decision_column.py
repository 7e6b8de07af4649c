"""The column or tag that the user names as holding screening decisions."""

from collections.abc import Iterable, Iterator

from pubthemes.errors import InputError
from pubthemes.records import TAG_COLUMNS
from pubthemes.sources import decisions
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers.columns import Columns, key

_SHOWN = 5


def decided(raws: Iterable[RawRecord], columns: Columns, log: Log) -> Iterator[RawRecord]:
    """The records, with a RIS tag as their decision if one is named. Odd values are reported."""
    name = columns.get("decision", "")
    tags = {tag for tag, header in TAG_COLUMNS.items() if key(name) in (key(tag), key(header))}
    understood = 0
    odd: dict[str, None] = {}
    for raw in raws:
        if tags and (given := [value for tag, value in raw.tags if tag in tags]):
            raw = raw._replace(fields={**raw.fields, "decision": "; ".join(given)})
            log.headers[name] = "decision"
        if text := raw.fields.get("decision"):
            text = text if isinstance(text, str) else "; ".join(text)
            if decisions.is_understood(text):
                understood += 1
            else:
                odd[text] = None
        yield raw
    shown = ", ".join(f"{text[:30]!r}" for text in list(odd)[:_SHOWN])
    if odd and name and not understood:
        raise InputError(
            f"its column {name!r} holds no decisions, but {shown}; write include and exclude, "
            "yes and no, or 1 and 0"
        )
    if odd:
        log.cautions.append(f"these are not read as screening decisions: {shown}.")
