"""The PMIDs that match a query, past ESearch's cap of 9,999."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pubthemes.errors import FetchError
from pubthemes.progress import Progress
from pubthemes.records import Search
from pubthemes.sources.pubmed.eutils import BadReplyError, Eutils, summary

CAP = 9_999
MOST_HITS = 50_000
"""A query with more hits is refused unless a limit is given."""
_FIRST_SPLIT = 50_000_000
_LAST_PMID = 999_999_999
_NOT_OF_THE_QUERY = ("No items found", "Restrictions achieved")


@dataclass(frozen=True)
class _Reply:
    pmids: list[str]
    search: Search

    @property
    def count(self) -> int:
        return self.search.hits


def count(eutils: Eutils, query: str) -> Search:
    """How PubMed reads the query, and its number of hits."""
    return _search(eutils, query, 0).search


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
        read_as = first.search.translation
        progress.note(f"PubMed has no hits for the query, which it read as: {read_as}")
    for repair in first.search.repairs:
        progress.note(repair)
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
    return pmids, replace(first.search, limit=limit)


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
    return eutils.ask("esearch", form | {"retmode": "json"}, partial(_parse, term, most))


def _parse(query: str, most: int, body: bytes) -> _Reply:
    try:
        whole = json.loads(body, strict=False)
        result = whole.get("esearchresult", {})
        if error := whole.get("error") or result.get("ERROR"):
            raise BadReplyError(summary(str(error).encode()))
        messages = _listed(result, "outputmessages")
        search = Search(
            query,
            str(result.get("querytranslation", "")),
            int(result["count"]),
            dropped_words=_listed(result, "phrasesnotfound", "phrasesignored"),
            split_phrases=_listed(result, "quotedphrasesnotfound"),
            unknown_fields=_listed(result, "fieldsnotfound"),
            messages=tuple(text for text in messages if not text.startswith(_NOT_OF_THE_QUERY)),
        )
        pmids = result["idlist"] if most else ()
        reply = _Reply(list(dict.fromkeys(str(int(pmid)) for pmid in pmids)), search)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadReplyError(f"not a search result ({summary(body) or 'an empty reply'})") from None
    if len(reply.pmids) < min(reply.count, most):
        raise BadReplyError(f"it counted {reply.count:,} hits but listed {len(reply.pmids):,}")
    return reply


def _listed(result: dict[str, Any], *names: str) -> tuple[str, ...]:
    """What the reply's errors and warnings list under these names."""
    lists = (
        result.get(kind, {}).get(n, ()) for kind in ("errorlist", "warninglist") for n in names
    )
    found = (item for items in lists for item in ([items] if isinstance(items, str) else items))
    return tuple(dict.fromkeys(filter(None, (str(item).strip() for item in found))))
