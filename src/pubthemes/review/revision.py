"""What every change to an analysis has to keep true: sizes, permanent ids and the log."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from pubthemes.result import Change, Result, today
from pubthemes.themes.types import Group, Placement, Theme, id_number


def revised(
    result: Result,
    themes: Iterable[Theme],
    placements: Sequence[Placement],
    groups: Iterable[Group],
) -> Result:
    """`result` with these parts. A theme or group that is left empty goes, and its id retires."""
    sizes = Counter(placement.theme for placement in placements)
    kept = {t.id: replace(t, size=sizes[t.id]) for t in themes if sizes[t.id]}
    used = {theme.group for theme in kept.values()}
    filled = {group.id: group for group in groups if group.id in used}

    def tidy(placement: Placement) -> Placement:
        others = (id for id in placement.secondary if id in kept and id != placement.theme)
        secondary = tuple(dict.fromkeys(others))
        if secondary == placement.secondary:
            return placement
        return replace(placement, secondary=secondary)

    return replace(
        result,
        themes=tuple(kept[id] for id in sorted(kept, key=id_number)),
        groups=tuple(filled[id] for id in sorted(filled, key=id_number)),
        placements=tuple(map(tidy, placements)),
        retired=tuple(sorted(_given_out(result) - kept.keys() - filled.keys())),
    )


def fresh_ids(result: Result, letter: str) -> Iterator[str]:
    """Ids for new themes ("T") or groups ("G") that this analysis has never had."""
    last = max((id_number(id) for id in _given_out(result) if id[0] == letter), default=0)
    return (f"{letter}{number}" for number in count(last + 1))


def logged(result: Result, description: str, details: Iterable[str] = ()) -> Result:
    """`result` with one more line in its history. `details` tells it from any that reads alike."""
    earlier = [change.fingerprint for change in result.history[-1:]]
    content = "\n".join([*earlier, description, *details]).encode("utf-8", "replace")
    change = Change(today(), description, hashlib.sha256(content).hexdigest()[:16])
    return replace(result, history=(*result.history, change))


def _given_out(result: Result) -> set[str]:
    return {*result.retired, *(t.id for t in result.themes), *(g.id for g in result.groups)}
