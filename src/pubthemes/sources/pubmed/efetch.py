"""The records of given PMIDs, from the cache or else from PubMed."""

import re
from collections.abc import Sequence

from pubthemes.errors import FetchError, InputError
from pubthemes.progress import Progress
from pubthemes.records import Record
from pubthemes.sources import limits
from pubthemes.sources.building import build
from pubthemes.sources.pubmed.cache import Cache
from pubthemes.sources.pubmed.eutils import BadReplyError, Eutils, base_url, summary
from pubthemes.sources.raw import Log
from pubthemes.sources.readers import xml

SOURCE = "PubMed"
BATCH = 200


def records(
    eutils: Eutils, pmids: Sequence[str], refresh: bool, progress: Progress
) -> dict[str, Record]:
    """By PMID, the records that PubMed has. Each batch is cached as soon as it arrives."""
    pmids = list(dict.fromkeys(pmids))
    cache = Cache(base_url(), progress)
    found = {} if refresh else cache.get(pmids)
    missing = [pmid for pmid in pmids if pmid not in found]
    if missing:
        progress.stage("Fetching from PubMed", len(missing))
    for start in range(0, len(missing), BATCH):
        batch = missing[start : start + BATCH]
        try:
            reply = eutils.ask("efetch", {"id": ",".join(batch), "retmode": "xml"}, _parse)
        except FetchError as error:
            kept = f" A rerun will go on from the {len(found):,} records fetched." if found else ""
            raise FetchError(f"{error}{'' if refresh else kept}") from None
        came = {pmid: reply[pmid] for pmid in batch if pmid in reply}
        cache.put(batch, came.values())
        found |= came
        progress.advance(len(batch))
    return found


def _parse(body: bytes) -> dict[str, Record]:
    if b"<PubmedArticleSet" not in body[:2000] or re.search(rb"<ERROR[ >]", body):
        error = re.search(rb"<ERROR[ >].*", body, re.DOTALL)
        raise BadReplyError(summary(error[0] if error else body) or "an empty reply")
    log = Log(SOURCE)
    pieces = (body[start : start + limits.MB] for start in range(0, len(body), limits.MB))
    try:
        built = [record for raw in xml.read(pieces, log) if (record := build(raw, log))]
    except InputError as fault:
        raise BadReplyError(f"the reply cannot be read, as {fault}") from None
    return {record.pmid: record for record in sorted(built, key=lambda record: record.revision)}
