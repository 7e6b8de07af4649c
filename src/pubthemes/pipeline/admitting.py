"""The records of an update: which papers are new, and what has happened to the earlier ones."""

from collections.abc import Sequence
from dataclasses import replace

from pubthemes import sources
from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.errors import UsageError
from pubthemes.intake import Intake
from pubthemes.pipeline.diseases import place_in_clusters, relabelled
from pubthemes.pipeline.revision import today
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.result import Result, Update
from pubthemes.sources import Matches, Papers
from pubthemes.text.language import is_english
from pubthemes.themes.types import Placement


def search_again(
    result: Result, limit: int | None = None, offline: bool = False, progress: Progress = SILENT
) -> Papers:
    """Today's hits for the saved query, and today's records of the earlier hits."""
    result.check_whole("be edited or updated")
    search = result.intake.search
    if search is None:
        raise UsageError("This analysis was not made from a query, so name the papers to add.")
    if offline:
        raise UsageError("Rerunning the saved query needs PubMed, which --offline forbids.")
    limit = search.limit if limit is None else limit
    # The cache would hide a retraction.
    hits = sources.collect(query=search.query, limit=limit, refresh=True, progress=progress)
    asked = {*(record.pmid for record in hits), *hits.intake.not_returned}
    lost = [r.pmid for r in result.records if r.source == "PubMed" and r.pmid not in asked]
    if not lost:
        return hits
    # A paper that no longer matches the query still has a record, unless it was deleted.
    others = sources.fetch(lost, refresh=True, progress=progress)
    intake = Intake(others.intake.sources, deleted=others.intake.not_returned)
    return sources.join([hits, Papers(others.records, intake)])


def admit(result: Result, papers: Papers) -> tuple[Result, Update]:
    """`result` with the papers, in no theme as yet; `result` itself if they bring no news."""
    matches = sources.match(papers, result.records)
    intake = _intake(result.intake, papers, matches)
    gone = set(intake.deleted) - set(result.intake.deleted)
    back = set(result.intake.deleted) - set(intake.deleted)
    pairs = [(old, matches.known.get(old.id, old)) for old in result.records]
    retracted = tuple(old.id for old, new in pairs if new.retracted and not old.retracted)
    completed = tuple(old.id for old, new in pairs if new.abstract and not old.abstract)
    changed = {old.id for old, new in pairs if new != old or old.pmid in back}
    news = Update(
        today(),
        added=tuple(sorted(record.id for record in matches.new)),
        retracted=retracted,
        deleted=tuple(new.id for _, new in pairs if new.pmid in gone),
        given_abstract=completed,
        revised=tuple(sorted(changed - {*retracted, *completed})),
    )
    if not (news.added or news.deleted or changed):
        return result, news
    records = sorted([*(new for _, new in pairs), *matches.new], key=lambda record: record.id)
    return replace(_with_records(result, records), intake=intake), news


def _intake(earlier: Intake, papers: Papers, matches: Matches) -> Intake:
    """Both accounts as one. A record of a known paper counts as a duplicate."""
    ids = dict(zip((record.id for record in papers), matches.ids, strict=True))
    merges = [replace(m, kept=ids.get(m.kept, m.kept)) for m in papers.intake.merges]
    offered = Papers((), replace(papers.intake, merges=(*merges, *matches.merges)))
    both = sources.join([Papers((), earlier), offered]).intake
    fetched = {record.pmid for record in papers if record.source == "PubMed"}
    # The hits of another query add papers, but do not replace the saved one.
    old, new = earlier.search, papers.intake.search
    return replace(
        both,
        search=new if new and (not old or new.query == old.query) else old,
        unreadable=tuple(dict.fromkeys(both.unreadable)),
        not_returned=tuple(pmid for pmid in both.not_returned if pmid not in fetched),
        deleted=tuple(pmid for pmid in both.deleted if pmid not in fetched),
    )


def _with_records(result: Result, records: Sequence[Record]) -> Result:
    """Everything per paper, in the order of `records`. Only new text is read."""
    row = {record.id: number for number, record in enumerate(result.records)}
    fresh = [r for r in records if r.id not in row or r.text != result.records[row[r.id]].text]
    finder, concepts, diseases = Finder(result.entries), result.concepts, result.diseases
    labels = dict(zip(row, diseases.labels if diseases else (), strict=False))
    if fresh:
        table = finder.table(fresh)
        at = row | {record.id: len(row) + number for number, record in enumerate(fresh)}
        concepts = ConceptTable.stack([concepts, table]).rows([at[r.id] for r in records])
        if diseases:
            clusters = place_in_clusters(diseases, fresh, table, finder=finder)
            labels = dict(zip((r.id for r in fresh), clusters, strict=True)) | labels
            diseases = relabelled(diseases, [labels[record.id] for record in records])
    places = dict(zip(row, result.placements, strict=False))
    return replace(
        result,
        records=tuple(records),
        concepts=concepts,
        diseases=diseases,
        placements=tuple(places.get(r.id, Placement()) for r in records) if places else (),
        not_english=tuple(r.id for r in records if not is_english(r)) if places else (),
    )
