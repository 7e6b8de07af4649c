"""What an update changed, as the terminal shows it."""

from collections import Counter

from pubthemes.cli.console import say, say_table
from pubthemes.cli.summary import cut, listed, show_themes
from pubthemes.export.run import counted
from pubthemes.result import Result


def show_update(result: Result, offered: int) -> None:
    """What the last update changed, in which so many distinct papers were `offered`."""
    update = result.updates[-1]
    added = set(update.added)
    places = [
        placement.theme
        for record, placement in zip(result.records, result.placements, strict=False)
        if record.id in added
    ]
    joined, unplaced = sum(update.grown.values()), places.count("")
    where = (
        f": {joined:,} joined earlier themes, {len(places) - joined - unplaced:,} formed new ones, "
        f"{unplaced:,} unplaced"
    )
    if known := offered - len(added):
        say(f"{counted(known, 'paper')} {'was' if known == 1 else 'were'} in the analysis already")
    say(f"{counted(len(added), 'new paper')}{where if places else ''}")
    if update.new_themes:
        say()
        say(f"{counted(len(update.new_themes), 'new theme')}:")
        show_themes(result, [result.theme(id) for id in update.new_themes])
    if update.grown:
        say()
        say(f"{counted(len(update.grown), 'theme')} grew:")
        grown = [(result.theme(id), gain) for id, gain in update.grown.items()]
        say_table(
            ("Theme", "New", "Papers", "Title"),
            [(t.id, gain, t.size, t.title) for t, gain in sorted(grown, key=lambda p: -p[1])],
        )
    elif result.diseases and added and not result.themes:
        pairs = zip(result.records, result.diseases.labels, strict=True)
        gains = Counter(label for record, label in pairs if record.id in added)
        say()
        say_table(
            ("Cluster", "New", "Papers", "Name"),
            [(c.id, gains[c.id], c.size, c.name) for c in result.diseases.clusters if gains[c.id]],
        )
    titles = {record.id: record.title for record in result.records}
    for ids, what in (
        (update.retracted, "retracted"),
        (update.flagged, "withdrawn or given an expression of concern"),
        (update.deleted, "deleted from PubMed"),
        (update.given_abstract, "given an abstract"),
        (update.revised, "revised in other fields"),
    ):
        if ids:
            say()
            say(f"{counted(len(ids), 'earlier paper')} since {what}:")
            # A reviewer has to act on each retraction, so none is cut from the list.
            listed(
                [f"{id}  {cut(titles[id], 80)}" for id in ids],
                ids in (update.retracted, update.flagged),
            )
