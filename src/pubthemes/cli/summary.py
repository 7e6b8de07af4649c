"""What an analysis found, as the terminal shows it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from pubthemes import screening
from pubthemes.cli.console import say, say_table, table_lines, warn
from pubthemes.export.run import counted, counts
from pubthemes.folder import REPORT
from pubthemes.intake import Intake
from pubthemes.result import Result
from pubthemes.sources.privacy import private_columns
from pubthemes.store.parts import MERGED
from pubthemes.themes.types import Theme, id_number

LISTED = 5
"""How many items of a long list are shown; run.json has them all."""
_ALONE = "Themes with no close relatives"


def show(result: Result, folder: Path) -> None:
    """The account of the records, the themes or else the disease clusters, and where it all is."""
    show_intake(result.intake)
    total = counts(result)
    if result.totals and total.duplicates:
        merged = folder / result.totals.parts / MERGED
        say(f"Merged {counted(total.duplicates, 'duplicate')} ({merged} lists them)")
    remarks = {
        "without an abstract": total.without_abstract,
        "not in English": total.not_english,
        "retracted": total.retracted,
        "withdrawn": sum(record.withdrawn for record in result.records if not result.totals),
        "with an expression of concern": sum(
            r.concern for r in result.records if not result.totals
        ),
    }
    say(
        ", ".join(
            [counted(total.papers, "paper"), *(f"{n:,} {k}" for k, n in remarks.items() if n)]
        )
    )
    _show_doubts(result)
    if result.overview:
        say(f"About: {result.overview}")
    if result.themes:
        say()
        show_themes(result, result.themes)
    elif result.diseases:
        say()
        say_table(
            ("Cluster", "Papers", "Name", "Concepts"),
            [(c.id, c.size, c.name, "; ".join(c.concepts[:4])) for c in result.diseases.clusters],
        )
    say()
    if result.placements:
        say(
            f"{counted(total.themes, 'theme')}: {counted(total.placed, 'paper')} placed "
            f"({total.percent(total.placed)}), {total.unplaced:,} unplaced"
        )
    if result.diseases:
        say(
            f"{counted(total.disease_clusters, 'disease cluster')}: "
            f"{counted(total.in_disease_clusters, 'paper')} placed "
            f"({total.percent(total.in_disease_clusters)})"
        )
    for note in result.notes:
        warn(note)
    if result.totals:
        say(f"In place of papers.csv, every paper's row is in {folder / result.totals.parts}")
    say(where_to_look(result, folder))


def _show_doubts(result: Result) -> None:
    """What the user has to settle, and what of theirs goes into the report."""
    if possible := result.intake.possible:
        say(f"{counted(len(possible), 'pair')} may be duplicates; see duplicates.csv")
    if conflicts := result.intake.conflicts:
        warn(f"Duplicates had conflicting decisions, and count as included: {some(conflicts)}")
    if result.placements and (columns := [facet.label for facet in result.facets.columns]):
        say(f"Your columns in the report, as facets: {', '.join(columns)}")
    if result.placements and (private := sorted(private_columns(result.records))):
        say(f"Your columns left out of the report, as private: {', '.join(private)}")


def show_screening(result: Result) -> None:
    """How far screening has come, and whether it can stop."""
    state = screening.progress(result)
    say(f"Screened {state.screened:,} of {state.papers:,}; included {state.included:,}.")
    say(state.advice)


def where_to_look(result: Result, folder: Path) -> str:
    """The last line of a command that wrote to `folder`."""
    return f"Open {folder / REPORT}" if result.placements else f"The results are in {folder}"


def show_intake(intake: Intake) -> None:
    """Where the records came from, and which were merged or could not be had."""
    if search := intake.search:
        say(f"PubMed has {counted(search.hits, 'hit')} for: {search.query}")
        say(f"  It was searched as: {search.translation}")
    for source in intake.sources:
        say(f"Read {counted(source.records, 'record')} from {source.name} ({source.format})")
    if intake.merges:
        say(f"Merged {counted(len(intake.merges), 'duplicate')} (duplicates.csv lists them):")
        listed([f"{m.duplicate} of {m.source} into {m.kept} ({m.reason})" for m in intake.merges])
    warn_of_losses(intake)


def warn_of_losses(intake: Intake) -> None:
    """The records that were offered but are not among the papers."""
    if intake.unreadable:
        warn(f"Could not read {counted(len(intake.unreadable), 'record')}:")
        listed([f"{r.source}, line {r.line}: {r.reason}" for r in intake.unreadable], write=warn)
    for pmids, what in (
        (intake.not_returned, "did not come back from PubMed"),
        (intake.deleted, "listed as deleted from PubMed"),
    ):
        if pmids:
            warn(f"{counted(len(pmids), 'PMID')} {what}: {some(pmids)}")


def show_themes(result: Result, themes: Sequence[Theme]) -> None:
    """A table of `themes`, each under the title of its group, largest first."""
    titles = {group.id: group.title for group in result.groups}
    sizes: Counter[str] = Counter()
    for theme in result.themes:
        sizes[theme.group] += theme.size
    counted_in = Counter(theme.group for theme in result.themes)

    def heading(theme: Theme) -> str:
        if counted_in[theme.group] == 1 and titles[theme.group] == theme.title:
            return _ALONE
        return f"{theme.group}  {titles[theme.group]} ({counted(sizes[theme.group], 'paper')})"

    ordered = sorted(
        themes, key=lambda t: (heading(t) == _ALONE, -sizes[t.group], id_number(t.group), -t.size)
    )
    header, *lines = table_lines(
        ("Theme", "Papers", "Soundness", "Title", "Terms"),
        [
            (t.id, t.size, t.soundness, t.title + " (hidden)" * t.hidden, _other_terms(t))
            for t in ordered
        ],
        indent="  ",
    )
    say(header)
    for text, part in groupby(zip(ordered, lines, strict=True), lambda pair: heading(pair[0])):
        say(text, bold=True)
        for _, line in part:
            say(line)


def _other_terms(theme: Theme, count: int = 4) -> str:
    """The best terms that say something which the title and the terms before them do not."""
    said, terms = _words(theme.title), []
    for term in theme.terms:
        words = _words(term.text)
        if not words <= said:
            terms.append(term.text)
            said |= words
    return "; ".join(terms[:count])


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())}


def listed(lines: Sequence[str], whole: bool = False, write: Callable[[str], None] = say) -> None:
    """The start of a list, or the `whole` of it, indented."""
    shown = lines if whole else lines[:LISTED]
    for line in shown:
        write(f"  {line}")
    if len(shown) < len(lines):
        write(f"  and {len(lines) - len(shown):,} more")


def some(items: Sequence[str]) -> str:
    """The start of a list."""
    more = f" and {len(items) - LISTED:,} more" if len(items) > LISTED else ""
    return ", ".join(items[:LISTED]) + more


def cut(title: str, width: int = 52) -> str:
    """A title of at most `width` characters."""
    return title if len(title) <= width else title[: width - 1] + "…"
