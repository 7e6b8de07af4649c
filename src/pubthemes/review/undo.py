"""Recording what an edit changed, and taking it back."""

from dataclasses import replace

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.result import Edit, Result, members
from pubthemes.review.context import Context
from pubthemes.review.rescoring import share_out, with_rows
from pubthemes.review.revision import logged, revised
from pubthemes.themes.types import Placement


def recorded(before: Result, after: Result, description: str) -> Result:
    """`after`, with the edit that leads to it. If nothing differs, it is `before` itself."""
    # Sizes follow from the placements.
    unchanged = {replace(theme, size=0) for theme in after.themes}
    earlier = {part.id for part in before.themes} | {part.id for part in before.groups}
    now = [*(part.id for part in after.themes), *(part.id for part in after.groups)]
    triples = zip(before.records, before.placements, after.placements, strict=False)
    edit = Edit(
        description,
        tuple(theme for theme in before.themes if replace(theme, size=0) not in unchanged),
        {record.id: old for record, old, new in triples if old != new},
        tuple(group for group in before.groups if group not in after.groups),
        tuple(id for id in now if id not in earlier),
        len(before.updates),
    )
    if not (edit.themes or edit.placements or edit.groups):
        return before
    return logged(replace(after, edits=(*before.edits, edit)), description, edit.placements)


def undo(result: Result, context: Context) -> Result:
    """Takes back the last edit that is in force. Papers that were added since then stay."""
    if not result.edits:
        raise UsageError("There is no edit to undo.")
    edit = result.edits[-1]
    pairs = zip(result.records, result.placements, strict=True)
    placements = [edit.placements.get(record.id, placement) for record, placement in pairs]
    placements = _with_latecomers(result, edit, placements, context)
    after = revised(
        result, [*result.themes, *edit.themes], placements, [*result.groups, *edit.groups]
    )
    return logged(replace(after, edits=result.edits[:-1]), f"Undid: {edit.description}")


def _with_latecomers(
    result: Result, edit: Edit, placements: list[Placement], context: Context
) -> list[Placement]:
    """Papers that updates added to a merged or split theme go to the nearest of those restored."""
    restored = [theme.id for theme in edit.themes]
    returning = set(restored) - {theme.id for theme in result.themes}
    dissolved = {*edit.created, *(restored if returning else ())}
    later = {id for update in result.updates[edit.updates :] for id in update.added}
    pairs = zip(result.records, placements, strict=True)
    rows = np.flatnonzero([paper.id in later and its.theme in dissolved for paper, its in pairs])
    placements = with_rows(placements, rows, [Placement()] * len(rows))
    if not len(rows) or not restored:
        return placements
    features, now = context.features(result), members(placements)
    shared = share_out(result, features, rows, {id: now[id] for id in restored})
    return with_rows(placements, rows, shared)
