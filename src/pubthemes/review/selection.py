"""Some of an analysis's papers, as the input of a new one."""

from collections.abc import Sequence
from dataclasses import replace

from pubthemes.concepts.finder import Finder
from pubthemes.intake import Intake
from pubthemes.pipeline.job import Job
from pubthemes.records import EXCLUDE, INCLUDE, Record, Source
from pubthemes.result import Result
from pubthemes.scale.analyze import analyze
from pubthemes.sources import Papers


def selected_papers(result: Result, rows: Sequence[int]) -> Papers:
    """The papers at `rows`, each with the screening decision that is in force."""

    def decided(record: Record) -> Record:
        included = result.decided.get(record.id)
        return (
            record
            if included is None
            else replace(record, decision=INCLUDE if included else EXCLUDE)
        )

    records = tuple(decided(result.records[row]) for row in rows)
    ids, pmids = {record.id for record in records}, {record.pmid for record in records}
    intake = Intake(
        (Source(f"a selection from {len(result.records):,} papers", "selection", len(records)),),
        deleted=tuple(pmid for pmid in result.intake.deleted if pmid in pmids),
        possible=tuple(p for p in result.intake.possible if {p.first, p.second} <= ids),
        apart=tuple(pair for pair in result.intake.apart if set(pair) <= ids),
    )
    return Papers(records, intake)


def analyze_selection(result: Result, rows: Sequence[int], job: Job) -> Result:
    """A new analysis, which keeps the user's vocabulary, decisions and corrections to facets."""
    papers = selected_papers(result, rows)
    finder = Finder(tuple(dict.fromkeys([*job.finder.entries, *result.entries])))
    ids = {record.id for record in papers}
    fixes = tuple(fix for fix in result.corrections if fix.paper in ids)
    return analyze(papers, replace(job, finder=finder, corrections=fixes))
