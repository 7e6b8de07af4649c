"""What was analysed, and what became of every record: the counts that PRISMA asks for."""

import re
from dataclasses import dataclass
from datetime import date

from pubthemes.export.outline import Outline
from pubthemes.export.run import counted, counts
from pubthemes.result import Result
from pubthemes.themes.finders import finder_for

_SUFFIX = re.compile(r"(?<=.)\.[a-z]{2,8}(?:\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Account:
    """The heading of the report, its counts, and what a reader should know."""

    subject: str
    found: int
    duplicates: int
    analysed: int
    placed: int
    unplaced: int
    """In no theme or, where there are only disease clusters, in no cluster."""
    hidden: int
    flags: tuple[tuple[str, int, str], ...]
    """For each flag that papers can carry: its name in the page, how many do, and its wording."""
    notes: tuple[str, ...]


def account(result: Result, shown: Outline) -> Account:
    """Count the records."""
    tally = counts(result)
    analysed = tally.papers
    hidden = sum(theme.size for theme in result.themes if theme.hidden)
    clusters = result.diseases.clusters if result.diseases else ()
    placed = sum(part.size for part in (shown.themes if result.themes else clusters))
    notes = [*result.notes, *_intake_notes(result)]
    if result.themes and not finder_for(result.settings).places_all:
        notes.append(
            f"The {result.settings.method} method keeps only the papers that it places with high "
            "confidence, so it leaves many unplaced. The default method places nearly all."
        )
    return Account(
        _subject(result),
        tally.read or analysed,
        tally.duplicates,
        analysed,
        placed,
        analysed - placed - hidden if result.themes or clusters else 0,
        hidden,
        (
            ("no-abstract", tally.without_abstract, "with no abstract"),
            ("not-english", tally.not_english, "not in English"),
            ("retracted", tally.retracted, "retracted"),
        ),
        tuple(notes),
    )


def long_date(day: str) -> str:
    """2025-03-01 as "1 March 2025"."""
    return f"{date.fromisoformat(day):%d %B %Y}".lstrip("0")


def _subject(result: Result) -> str:
    if result.intake.search:
        return result.intake.search.query
    names = list(dict.fromkeys(_SUFFIX.sub("", source.name) for source in result.intake.sources))
    if len(names) > 3:
        return f"{', '.join(names[:2])} and {len(names) - 2} other files"
    return ", ".join(names) or counted(len(result.records), "paper")


def _intake_notes(result: Result) -> list[str]:
    intake, notes = result.intake, []
    if (search := intake.search) and search.limit and search.limit < search.hits:
        notes.append(f"PubMed found {search.hits:,} records, and {search.limit:,} were fetched.")
    notes += search.repairs if search else ()
    if intake.unreadable:
        notes.append(f"{counted(len(intake.unreadable), 'record')} could not be read.")
    if intake.not_returned:
        notes.append(f"PubMed did not return {counted(len(intake.not_returned), 'PMID')}.")
    return notes
