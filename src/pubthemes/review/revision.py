"""What every change to an analysis has to keep true: sizes, permanent ids, summaries, the log."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from pubthemes.describe.subthemes import divide, in_subthemes, subtheme_sizes, with_sizes
from pubthemes.describe.themes import Earlier, describe
from pubthemes.describe.titles import Titler
from pubthemes.pipeline.summaries import with_findings
from pubthemes.result import Change, Result, members, today
from pubthemes.review.context import Context
from pubthemes.text.corpus import count_words
from pubthemes.text.stream import read_words
from pubthemes.themes.features import Features
from pubthemes.themes.types import Group, Placement, Theme, id_number


def revised(
    result: Result,
    themes: Iterable[Theme],
    placements: Sequence[Placement],
    groups: Iterable[Group],
) -> Result:
    """`result` with these parts, of which the last with an id counts.

    A theme or group that is left empty goes, and its id retires.
    """
    sizes = Counter(placement.theme for placement in placements)
    kept = {t.id: replace(t, size=sizes[t.id]) for t in themes if sizes[t.id]}
    ordered = [kept[id] for id in sorted(kept, key=id_number)]
    placements = in_subthemes(
        [_with_secondary_among(one, kept) if one.secondary else one for one in placements],
        ordered,
        lambda rows: count_words(read_words([result.records[row] for row in rows])),
    )
    return with_themes(
        result, with_sizes(ordered, subtheme_sizes(placements)), groups, tuple(placements)
    )


def with_themes(
    result: Result,
    themes: Iterable[Theme],
    groups: Iterable[Group],
    placements: tuple[Placement, ...] | None = None,
) -> Result:
    """The same for themes whose sizes are right already, as when no paper has moved."""
    placements = result.placements if placements is None else placements
    kept = {theme.id: theme for theme in themes}
    filled = _filled(groups, list(kept.values()))
    retired = _given_out(result) - kept.keys() - filled.keys()
    return replace(
        result,
        themes=tuple(kept.values()),
        groups=tuple(filled[id] for id in sorted(filled, key=id_number)),
        placements=placements,
        retired=tuple(sorted(retired)),
        successors=_successors(result, placements, kept, retired),
    )


def _with_secondary_among(placement: Placement, themes: Mapping[str, Theme]) -> Placement:
    others = (id for id in placement.secondary if id in themes and id != placement.theme)
    secondary = tuple(dict.fromkeys(others))
    return (
        placement if secondary == placement.secondary else replace(placement, secondary=secondary)
    )


def _filled(groups: Iterable[Group], themes: Sequence[Theme]) -> dict[str, Group]:
    """A group of one theme has that theme's title, unless the user gave it another."""
    titles = defaultdict(list)
    for theme in themes:
        titles[theme.group].append(theme.title)
    filled = {group.id: group for group in groups if titles[group.id]}
    for id, group in filled.items():
        if len(titles[id]) == 1 and group.title_origin == "made":
            filled[id] = replace(group, title=titles[id][0])
    return filled


def _successors(
    result: Result, placements: Sequence[Placement], kept: Mapping[str, Theme], retired: set[str]
) -> dict[str, str]:
    took: dict[str, Counter[str]] = defaultdict(Counter)
    for theme in result.themes:
        if theme.id in retired or theme.group in retired:
            for row in result.members.get(theme.id, ()):
                if now := kept.get(placements[row].theme):
                    took[theme.id][now.id] += 1
                    took[theme.group][now.group] += 1
    heirs = {id: its.most_common(1)[0][0] for id, its in took.items() if id in retired}
    earlier = {id: heirs.get(heir, heir) for id, heir in result.successors.items()}
    return {
        id: heir for id, heir in (earlier | heirs).items() if id in retired and heir not in retired
    }


def with_described(
    result: Result, themes: Sequence[Theme], placements: Sequence[Placement], features: Features
) -> Result:
    """`result` with these placements, and with these themes, new or changed, described afresh."""
    titler = Titler(features, result.settings, [*result.titles, *(theme.title for theme in themes)])
    now, changed = members(placements), {theme.id for theme in themes}
    others = [theme for theme in result.themes if theme.id in now and theme.id not in changed]
    earlier = Earlier(others, result.groups, fresh_ids(result, "G"))
    described, groups = describe(themes, now, features, titler, earlier)
    division = divide(described, now, features, titler)
    themes, placements = division.themes(described), division.placements(placements)
    return revised(result, [*result.themes, *themes], placements, [*result.groups, *groups])


def with_summaries(before: Result, after: Result, context: Context) -> Result:
    """`after`, with a new summary of each theme whose terms, papers or exclusions have changed."""
    was = {theme.id: theme for theme in before.themes}
    stale = {t.id for t in after.themes if t.id not in was or was[t.id].terms != t.terms}
    if after.records is not before.records:
        stale = {theme.id for theme in after.themes}
    else:
        # One log is the start of the other.
        logs = sorted((before.corrections, after.corrections), key=len)
        corrected = {fix.paper for fix in logs[1][len(logs[0]) :]}
        if corrected or after.placements is not before.placements:
            for paper, old, new in zip(
                after.records, before.placements, after.placements, strict=False
            ):
                if paper.id in corrected or (old is not new and old != new):
                    stale |= {old.theme, new.theme}
    if screened := _screened(before, after) - stale:
        after = with_findings(after, [t for t in after.themes if t.id in screened])
    if not stale:
        return after
    return context.summariser(after)(after, [t for t in after.themes if t.id in stale])


def _screened(before: Result, after: Result) -> set[str]:
    """The themes in which a paper has been excluded, or no longer is."""
    if after.decisions is before.decisions:
        return set()
    was, now = ({id for id, kept in one.decided.items() if not kept} for one in (before, after))
    changed = was ^ now
    places = zip(after.records, after.placements, strict=False)
    return {place.theme for paper, place in places if paper.id in changed}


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
