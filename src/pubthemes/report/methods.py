"""What a manuscript needs: the methods paragraph, with its settings and counts."""

from dataclasses import asdict, dataclass
from pathlib import PurePath

from pubthemes.export.outline import Outline
from pubthemes.report.account import Account, long_date
from pubthemes.report.paragraph import paragraph
from pubthemes.result import Result
from pubthemes.settings import Settings

Rows = list[tuple[str, str]]

_LABELS = {"k": "k (number of disease clusters)", "n_themes": "number of themes"}


@dataclass(frozen=True)
class Methods:
    """A paragraph, the references that its numbers in brackets point to, and tables of facts."""

    paragraph: str
    references: tuple[str, ...]
    records: Rows
    settings: Rows
    history: Rows


def methods(result: Result, shown: Outline, told: Account) -> Methods:
    """Describes only the stages that ran."""
    history = [(long_date(change.date), change.description) for change in result.history]
    text, references = paragraph(result, shown, told)
    return Methods(text, references, _counts(result, told), _settings(result.settings), history)


def _settings(settings: Settings) -> Rows:
    chosen = asdict(settings) | {
        "seed_themes": tuple(
            f"{title} ({', '.join(terms)})" for title, terms in settings.seed_themes
        ),
        # The report is sent to others, so it holds no path.
        "parser": settings.parser and PurePath(settings.parser).name,
    }
    return [
        (
            _LABELS.get(name, name.replace("_", " ")),
            ", ".join(value) if isinstance(value, tuple) else str(value),
        )
        for name, value in chosen.items()
        if value not in (None, ())
    ]


def _counts(result: Result, told: Account) -> Rows:
    rows = [(f"Found in {source.name}", source.records) for source in result.intake.sources]
    rows += [("Duplicates removed", told.duplicates), ("Analysed", told.analysed)]
    rows += [(f"Analysed, but {words}", count) for _, count, words in told.flags if count]
    return [(name, f"{count:,}") for name, count in rows]
