"""Any export or PubMed search, as JSON lines."""

from typing import Any

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say_json
from pubthemes.records import Record

_WHERE_GIVEN = (
    *("reference_type", "volume", "issue", "pages", "article_number", "pmcid", "affiliations"),
    *("keywords", "chemicals", "major_topics", "concern", "withdrawn", "decision", "notes"),
)


def convert(
    files: options.OptionalFiles = None,
    query: options.Query = None,
    limit: options.Limit = None,
    column: options.Columns = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Show what is read from files: a line of JSON for each record, duplicates included.

    The abstracts of PMID lists and PubMed CSV files are fetched, unless you give --offline.

    \b
    pubthemes convert refs.ris
    pubthemes convert --query "cystic fibrosis AND 2024[dp]" > papers.jsonl
    """
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.sources import read_all

    columns = options.column_names(column)
    with progress_display(quiet) as progress:
        records = read_all(
            files or [],
            query=query,
            limit=limit,
            offline=offline,
            columns=columns,
            as_given=True,
            progress=progress,
        )
    say_json(map(_as_json, records))
    warn_of_losses(records.intake)


def _as_json(record: Record) -> dict[str, Any]:
    always = ("id", "title", "abstract", "year", "journal", "mesh", "pmid", "doi", "authors")
    described = ("label", "publication_types", "language", "retracted", "source")
    row = {name: getattr(record, name) for name in always + described}
    optional = {name: getattr(record, name) for name in _WHERE_GIVEN}
    optional |= {"ris": record.tags, "extra": dict(record.extra)}
    optional["pubmed_revision"] = record.revision
    return row | {name: value for name, value in optional.items() if value}
