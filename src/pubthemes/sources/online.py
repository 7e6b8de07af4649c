"""Papers from PubMed. The client is imported only here, and only when it is needed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pubthemes.errors import UsageError
from pubthemes.intake import Intake
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record, Search, Source
from pubthemes.sources.duplicates.fullest import fullest
from pubthemes.sources.papers import Papers


def search(query: str, limit: int | None, refresh: bool, progress: Progress) -> Papers:
    """The hits of a query."""
    from pubthemes.sources.pubmed import esearch
    from pubthemes.sources.pubmed.eutils import Eutils

    with Eutils() as eutils:
        pmids, asked = esearch.find(eutils, query, limit, progress)
    papers = fetch(pmids, refresh=refresh, progress=progress)
    return replace(papers, intake=replace(papers.intake, search=asked))


def count_hits(query: str) -> Search:
    """How PubMed reads a query and how many hits it has, from one request that fetches nothing."""
    from pubthemes.sources.pubmed import esearch
    from pubthemes.sources.pubmed.eutils import Eutils

    if not query.strip():
        raise UsageError("The query is empty.")
    with Eutils() as eutils:
        return esearch.count(eutils, query)


def fetch(pmids: Iterable[str], *, refresh: bool = False, progress: Progress = SILENT) -> Papers:
    """PubMed's records for `pmids`, in that order. `refresh` passes the cache by."""
    from pubthemes.sources.pubmed import efetch
    from pubthemes.sources.pubmed.eutils import Eutils

    wanted = list(dict.fromkeys(pmids))
    with Eutils() as eutils:
        found = efetch.records(eutils, wanted, refresh, progress)
    intake = Intake(
        sources=(Source(efetch.SOURCE, "E-utilities", len(found)),),
        not_returned=tuple(pmid for pmid in wanted if pmid not in found),
    )
    return Papers(tuple(found[pmid] for pmid in wanted if pmid in found), intake)


def complete(lists: Sequence[Papers], refresh: bool, progress: Progress) -> list[Papers]:
    """Lists of PMIDs with their records filled in. Their own ids and columns stay."""
    pmids = [record.pmid for papers in lists for record in papers if record.pmid]
    fetched = {r.pmid: r for r in fetch(pmids, refresh=refresh, progress=progress)}
    return [_completed(papers, fetched) for papers in lists]


def _completed(papers: Papers, fetched: Mapping[str, Record]) -> Papers:
    records = tuple(
        replace(fullest([record, fetched[record.pmid]]), source=record.source)
        if record.pmid in fetched
        else record
        for record in papers
    )
    absent = tuple(record.pmid for record in papers if record.pmid and record.pmid not in fetched)
    return Papers(records, replace(papers.intake, not_returned=absent))
