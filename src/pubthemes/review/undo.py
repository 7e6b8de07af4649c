"""Recording what an edit changed, and taking it back."""

from dataclasses import replace

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.result import Edit, Result, Ruling, members
from pubthemes.review.context import Context
from pubthemes.review.new_records import with_edited_papers
from pubthemes.review.rescoring import share_out, with_rows
from pubthemes.review.revision import logged, revised
from pubthemes.sources import difference, restore
from pubthemes.themes.soundness import with_soundness
from pubthemes.themes.types import Placement, Theme


def recorded(before: Result, after: Result, description: str, kind: str = "themes") -> Result:
    """`after`, with the edit that leads to it. If nothing differs, it is `before` itself."""
    unchanged = set(map(_unsized, after.themes))
    earlier = {part.id for part in before.themes} | {part.id for part in before.groups}
    now = [*(part.id for part in after.themes), *(part.id for part in after.groups)]
    edit = Edit(
        description,
        tuple(theme for theme in before.themes if _unsized(theme) not in unchanged),
        _replaced_placements(before, after),
        tuple(group for group in before.groups if group not in after.groups),
        tuple(id for id in now if id not in earlier),
        len(before.updates),
        kind,
        len(after.decisions) - len(before.decisions),
        len(after.corrections) - len(before.corrections),
        Ruling(*difference(before.papers, after.papers)) if kind == "duplicates" else None,
    )
    added = (
        *after.decisions[len(before.decisions) :],
        *after.corrections[len(before.corrections) :],
    )
    if not (
        edit.themes or edit.placements or edit.groups or added or after.intake != before.intake
    ):
        return before
    titles = (theme.title for theme in after.themes)
    details = [*edit.placements, *map(repr, added), *titles]
    return logged(replace(after, edits=(*before.edits, edit)), description, details)


def _unsized(theme: Theme) -> Theme:
    """Sizes follow from the placements."""
    return replace(theme, size=0, subthemes=tuple(replace(p, size=0) for p in theme.subthemes))


def _replaced_placements(before: Result, after: Result) -> dict[str, Placement]:
    if after.placements is before.placements:
        return {}
    now = dict(zip((record.id for record in after.records), after.placements, strict=False))
    pairs = zip((record.id for record in before.records), before.placements, strict=False)
    return {id: old for id, old in pairs if now.get(id) is not old and now.get(id) != old}


def undo(result: Result, context: Context) -> Result:
    """Takes back the last edit that is in force. Papers that were added since then stay."""
    if not result.edits:
        raise UsageError("There is no edit to undo.")
    edit = result.edits[-1]
    after = replace(
        result,
        edits=result.edits[:-1],
        decisions=result.decisions[: len(result.decisions) - edit.decisions],
        corrections=result.corrections[: len(result.corrections) - edit.corrections],
    )
    if ruling := edit.ruling:
        stayed = [
            record.id for record in ruling.after if record.id in {r.id for r in ruling.before}
        ]
        after = with_edited_papers(
            after, restore(after.papers, ruling.before, ruling.after), stayed
        )
    if edit.themes or edit.placements or edit.groups or (ruling and after.placements):
        pairs = zip(after.records, after.placements, strict=True)
        placements = [edit.placements.get(record.id, placement) for record, placement in pairs]
        placements = _with_latecomers(after, edit, placements, context)
        themes, groups = [*after.themes, *edit.themes], [*after.groups, *edit.groups]
        after = revised(after, themes, placements, groups)
        # Themes that an edit of format 1 had put aside were never judged.
        if unjudged := [theme for theme in after.themes if not theme.soundness]:
            judged = with_soundness(unjudged, after.members, context.features(after))
            after = revised(after, [*after.themes, *judged], after.placements, after.groups)
    return logged(after, f"Undid: {edit.description}")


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
