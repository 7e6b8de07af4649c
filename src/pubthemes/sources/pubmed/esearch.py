"""The PMIDs that match a query, past ESearch's cap of 9,999."""

import json
from dataclasses import dataclass
from functools import partial

from pubthemes.errors import FetchError
from pubthemes.progress import Progress
from pubthemes.records import Search
from pubthemes.sources.pubmed.eutils import BadReplyError, Eutils, summary

CAP = 9_999
MOST_HITS = 50_000
"""A query with more hits is refused unless a limit is given."""
_FIRST_SPLIT = 50_000_000
_LAST_PMID = 999_999_999


@dataclass(frozen=True)
class _Reply:
    count: int
    pmids: list[str]
    translation: str
    dropped: tuple[str, ...]


def find(
    eutils: Eutils, query: str, limit: int | None, progress: Progress
) -> tuple[list[str], Search]:
    """The PMIDs, best match first as far as PubMed ranks them, and how it read the query."""
    progress.stage("Searching PubMed")
    first = _search(eutils, query, min(limit or CAP, CAP))
    wanted = min(limit or first.count, first.count)
    if limit is None and first.count > MOST_HITS:
        raise FetchError(
            f"The query has {first.count:,} hits, more than the {MOST_HITS:,} fetched by default. "
            "Narrow it, take the best matches with --limit 5000, "
            f"or take all with --limit {first.count}."
        )
    if not first.count:
        progress.note(f"PubMed has no hits for the query, which it read as: {first.translation}")
    if first.dropped:
        progress.note(f"PubMed left these out of the search: {'; '.join(first.dropped)}")
    pmids = first.pmids[:wanted]
    if wanted > CAP:
        pmids = list(
            dict.fromkeys(pmids + _beyond_cap(eutils, query, first.count, wanted, progress))
        )
        pmids = pmids[:limit]
    if wanted < first.count:
        which = "the best matches"
        if wanted > CAP:
            which = f"the {CAP:,} best matches, as PubMed ranks no more, and then the newest"
        progress.note(
            f"Taking {wanted:,} of {first.count:,} hits ({which}); {first.count - wanted:,} left."
        )
    return pmids, Search(query, first.translation, first.count, limit, first.dropped)


def _beyond_cap(
    eutils: Eutils, query: str, hits: int, wanted: int, progress: Progress
) -> list[str]:
    """At least `wanted` PMIDs, highest first, from ranges that are halved until each fits."""
    progress.stage("Listing PubMed's hits", wanted)
    found: list[str] = []
    ranges = [(1, _FIRST_SPLIT), (_FIRST_SPLIT + 1, _LAST_PMID)]
    while ranges and (len(found) < wanted or wanted == hits):
        low, high = ranges.pop()
        term = f"({query}) AND {low}:{high}[UID]"
        reply = _search(eutils, term, CAP)
        if not all(low <= int(pmid) <= high for pmid in reply.pmids):
            raise FetchError("PubMed ignored a range of PMIDs; check the query's brackets.")
        if reply.count > CAP:
            middle = (low + high) // 2
            ranges += [(low, middle), (middle + 1, high)]
        else:
            found += sorted(reply.pmids, key=int, reverse=True)
            progress.advance(len(reply.pmids))
    # PubMed may gain papers between two requests, but a shortfall would be a silent loss.
    if len(found) < wanted:
        raise FetchError(f"PubMed counted {hits:,} hits but listed only {len(found):,}. Try again.")
    return found


def _search(eutils: Eutils, term: str, most: int) -> _Reply:
    form: dict[str, str | int] = {"term": term, "retmax": most, "sort": "relevance"}
    return eutils.ask("esearch", form | {"retmode": "json"}, partial(_parse, most=most))


def _parse(body: bytes, most: int) -> _Reply:
    try:
        whole = json.loads(body, strict=False)
        result = whole.get("esearchresult", {})
        if error := whole.get("error") or result.get("ERROR"):
            raise BadReplyError(summary(str(error).encode()))
        errors, warnings = result.get("errorlist", {}), result.get("warninglist", {})
        dropped = [*errors.get("phrasesnotfound", ()), *errors.get("fieldsnotfound", ())]
        dropped += [*warnings.get("quotedphrasesnotfound", ()), *warnings.get("phrasesignored", ())]
        reply = _Reply(
            int(result["count"]),
            list(dict.fromkeys(str(int(pmid)) for pmid in result["idlist"])),
            str(result.get("querytranslation", "")),
            tuple(dict.fromkeys(map(str, dropped))),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadReplyError(f"not a search result ({summary(body) or 'an empty reply'})") from None
    if len(reply.pmids) < min(reply.count, most):
        raise BadReplyError(f"it counted {reply.count:,} hits but listed {len(reply.pmids):,}")
    return reply
