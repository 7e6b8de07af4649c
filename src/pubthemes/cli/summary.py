"""What an analysis or an update found, as the terminal shows it."""

from collections.abc import Sequence
from pathlib import Path

from pubthemes.cli.console import say, say_table, warn
from pubthemes.export.run import counts
from pubthemes.folder import REPORT
from pubthemes.records import Intake
from pubthemes.result import Result

LISTED = 5
"""How many items of a long list are shown; run.json has them all."""


def show(result: Result, folder: Path) -> None:
    """The account of the records, the themes or else the disease clusters, and where it all is."""
    show_intake(result.intake)
    total = counts(result)
    remarks = {
        "without an abstract": total.without_abstract,
        "not in English": total.not_english,
        "retracted": total.retracted,
    }
    say(", ".join([many(total.papers, "paper"), *(f"{n:,} {k}" for k, n in remarks.items() if n)]))
    if result.themes:
        say()
        show_themes(result)
    elif result.diseases:
        say()
        say_table(
            ("Cluster", "Papers", "Name", "Concepts"),
            [(c.id, c.size, c.name, "; ".join(c.concepts[:4])) for c in result.diseases.clusters],
        )
    say()
    if result.placements:
        say(
            f"{many(total.themes, 'theme')}: {many(total.placed, 'paper')} placed "
            f"({total.placed / total.papers:.0%}), {total.unplaced:,} unplaced"
        )
    if result.diseases:
        say(
            f"{many(total.disease_clusters, 'disease cluster')}: "
            f"{many(total.in_disease_clusters, 'paper')} placed "
            f"({total.in_disease_clusters / total.papers:.0%})"
        )
    for note in result.notes:
        warn(note)
    say(f"Open {folder / REPORT}" if result.placements else f"The results are in {folder}")


def show_intake(intake: Intake) -> None:
    """Where the records came from, and which were merged or could not be had."""
    if search := intake.search:
        say(f"PubMed has {many(search.hits, 'hit')} for: {search.query}")
        say(f"  It was searched as: {search.translation}")
        if search.dropped_words:
            warn(f"PubMed did not find, and left out: {', '.join(search.dropped_words)}")
        if search.limit is not None and search.hits > search.limit:
            say(
                f"  Took the {search.limit:,} best matches, and left {search.hits - search.limit:,}"
            )
    for source in intake.sources:
        say(f"Read {many(source.records, 'record')} from {source.name} ({source.format})")
    if intake.merges:
        say(f"Merged {many(len(intake.merges), 'duplicate')}")
        for merge in intake.merges[:LISTED]:
            say(f"  {merge.duplicate} of {merge.source} into {merge.kept} ({merge.reason})")
        if len(intake.merges) > LISTED:
            say(f"  and {len(intake.merges) - LISTED:,} more, listed in run.json")
    warn_of_losses(intake)


def warn_of_losses(intake: Intake) -> None:
    """The records that were offered but are not among the papers."""
    if intake.unreadable:
        warn(f"Could not read {many(len(intake.unreadable), 'record')}:")
        for record in intake.unreadable[:LISTED]:
            warn(f"  {record.source}, line {record.line}: {record.reason}")
        if len(intake.unreadable) > LISTED:
            warn(f"  and {len(intake.unreadable) - LISTED:,} more")
    for pmids, what in (
        (intake.not_returned, "did not come back from PubMed"),
        (intake.deleted, "listed as deleted from PubMed"),
    ):
        if pmids:
            warn(f"{many(len(pmids), 'PMID')} {what}: {some(pmids)}")


def show_themes(result: Result, ids: Sequence[str] | None = None) -> None:
    """The themes named by `ids`, or else all that are not hidden."""
    themes = [t for t in result.themes if (not t.hidden if ids is None else t.id in ids)]
    say_table(
        ("Theme", "Group", "Papers", "Title", "Terms"),
        [
            (t.id, t.group, t.size, _cut(t.title), "; ".join(term.text for term in t.terms[:4]))
            for t in themes
        ],
    )


def many(count: int, noun: str) -> str:
    """Such as "1 paper" and "2,072 papers"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(items: Sequence[str]) -> str:
    """The start of a list."""
    more = f" and {len(items) - LISTED:,} more" if len(items) > LISTED else ""
    return ", ".join(items[:LISTED]) + more


def _cut(title: str, width: int = 52) -> str:
    return title if len(title) <= width else title[: width - 1] + "…"
