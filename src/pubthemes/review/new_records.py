"""The records of an update: which papers are new, and what has happened to the earlier ones."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from pubthemes import sources
from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.errors import UsageError
from pubthemes.intake import Intake
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.diseases import place_arrivals, relabelled
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.result import Result, Update, today
from pubthemes.sources import Papers
from pubthemes.themes.types import Placement

_known_by = attrgetter(
    *("title", "abstract", "year", "journal", "authors", "mesh", "publication_types"),
    *("pmid", "doi", "warning", "decision", "extra"),
)
"""A paper that only gains other parts of its reference, such as an ISSN, is not news."""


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


def with_papers(result: Result, papers: Papers) -> tuple[Result, Update]:
    """`result` with the papers, in no theme as yet; `result` itself if they bring no news."""
    matches = sources.match(papers, result.papers)
    intake = _intake(result.intake, papers, matches.intake)
    gone = set(intake.deleted) - set(result.intake.deleted)
    back = set(result.intake.deleted) - set(intake.deleted)
    pairs = [(old, matches.known.get(old.id, old)) for old in result.records]
    retracted = tuple(old.id for old, new in pairs if new.retracted and not old.retracted)
    flagged = tuple(
        old.id for old, new in pairs if new.warning not in (old.warning, "", "Retracted")
    )
    completed = tuple(old.id for old, new in pairs if new.abstract and not old.abstract)
    changed = {old.id for old, new in pairs if _known_by(new) != _known_by(old) or old.pmid in back}
    changed |= set(intake.conflicts) - set(result.intake.conflicts) - {r.id for r in matches.new}
    news = Update(
        today(),
        added=tuple(sorted(record.id for record in matches.new)),
        retracted=retracted,
        deleted=tuple(new.id for _, new in pairs if new.pmid in gone),
        given_abstract=completed,
        revised=tuple(sorted(changed - {*retracted, *completed, *flagged})),
        flagged=flagged,
    )
    if not (news.added or news.deleted or changed or any(new != old for old, new in pairs)):
        return result, news
    records = sorted([*(new for _, new in pairs), *matches.new], key=lambda record: record.id)
    return replace(with_records(result, records), intake=intake), news


def _intake(earlier: Intake, papers: Papers, both: Intake) -> Intake:
    """`both` accounts as one, in which what was asked of PubMed is as it last answered."""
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


def with_records(result: Result, records: Sequence[Record]) -> Result:
    """`result` with these papers in place of its own. Only those that changed are read again."""
    earlier = {record.id: record for record in result.records}
    fresh = [record for record in records if earlier.get(record.id) != record]
    same = {record.id for record in records} - {record.id for record in fresh}
    finder, diseases = Finder(result.entries), result.diseases
    papers = Annotated.join(
        [
            Annotated.of(result).take(np.flatnonzero([id in same for id in earlier])),
            _read(fresh, result, finder),
        ]
    )
    ids = [record.id for record in papers.records]
    if diseases:
        labels = dict(zip(earlier, diseases.labels, strict=True))
        if new := [record for record in records if record.id not in earlier]:
            diseases, clusters = place_arrivals(diseases, new, finder=finder)
            labels |= zip((record.id for record in new), clusters, strict=True)
        diseases = relabelled(diseases, [labels[id] for id in ids])
    places = dict(zip(earlier, result.placements, strict=False))
    placements = tuple(places.get(id, Placement()) for id in ids) if places else ()
    return replace(papers.into(result), diseases=diseases, placements=placements)


def with_edited_papers(result: Result, papers: Papers, stayed: Sequence[str]) -> Result:
    """After a ruling on duplicates. A paper that comes back lies by the first that `stayed`."""
    edited = replace(result, intake=papers.intake)
    if papers.records == result.records:
        return edited
    after = with_records(edited, papers.records)
    if result.layout is None:
        return after
    row = {record.id: number for number, record in enumerate(result.records)}
    twin = next((row[id] for id in stayed if id in row), 0)
    rows = np.array([row.get(record.id, twin) for record in after.records])
    neighbours = result.neighbours
    if neighbours is not None:
        now = {record.id: number for number, record in enumerate(after.records)}
        moved = np.array([*(now.get(id, -1) for id in row), -1], np.int32)
        neighbours = moved[neighbours[rows]]
    ids = {record.id for record in after.records}
    terms = tuple(
        replace(t, papers=tuple(filter(ids.__contains__, t.papers))) for t in result.new_terms
    )
    return replace(after, layout=result.layout[rows], neighbours=neighbours, new_terms=terms)


def _read(records: Sequence[Record], result: Result, finder: Finder) -> Annotated:
    """A paper whose text is as before keeps its concepts, which another tool may have found.

    One that the analysis had keeps its embedding.
    """
    read = Annotated.read(records, finder)
    row = {(record.id, record.text): number for number, record in enumerate(result.records)}
    rows = [row.get((r.id, r.text), len(row) + number) for number, r in enumerate(records)]
    read = replace(read, concepts=ConceptTable.stack([result.concepts, read.concepts]).rows(rows))
    if result.embeddings is None:
        return read
    number = {id: at for (id, _), at in row.items()}
    padded = np.pad(result.embeddings, ((0, 1), (0, 0)))
    return replace(read, embeddings=padded[[number.get(record.id, -1) for record in records]])
