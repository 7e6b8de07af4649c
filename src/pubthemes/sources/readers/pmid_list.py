"""PMIDs, or links to PubMed, separated by line ends, commas or spaces."""

import re
from collections.abc import Iterator

from pubthemes.sources import values
from pubthemes.sources.raw import Log, RawRecord

_SEPARATORS = re.compile(r"""(?i)\bpmids?\b *:?(?=[\s\d]|$)|\[(?:pmid|uid)\]|\bOR\b|[\s,;"'\[\]]""")
_ONE_NUMBER = re.compile(r"\d{1,2}([,.\s]\d{3}){2}|\d+[.,]00?|\d,\d+E\+\d+")


def recognises(text: str) -> bool:
    """Whether the lines are PMIDs, but for a title and a few mistakes."""
    lines = [_pmids(line) for line in text[:20_000].split("\n") if line.strip(',;\t "')]
    good = [line for line in lines if line]
    if any(len(pmid) > 4 for line in good for pmid in line):
        return 2 * len(good) >= len(lines)
    # Rows of small numbers are more likely to be data than PubMed's papers of 1975.
    return bool(lines) and all(len(line) == 1 for line in lines)


def read(text: str, log: Log) -> Iterator[RawRecord]:
    """Lines above the first PMID are a title, and those that start with # are comments."""
    log.format, log.names_pmids = "PMID list", True
    started = False
    for number, line in enumerate(text.split("\n"), 1):
        pmids = _pmids(line)
        yield from (RawRecord(number, {"pmid": pmid}) for pmid in pmids)
        started = started or bool(pmids) or line[:1].isdigit()
        if started and not pmids and any(_words(line)):
            log.skip(number, f"{line.strip()[:40]!r} is not a PMID")


def _pmids(line: str) -> list[str]:
    """The line's PMIDs, if it holds nothing else."""
    pmids = [values.pmid(word) for word in _words(line)]
    return pmids if all(pmids) else []


def _words(line: str) -> list[str]:
    line = re.sub(r"(?:^|\s)#.*", "", line).strip(',;\t "')
    return [line] if _ONE_NUMBER.fullmatch(line) else list(filter(None, _SEPARATORS.split(line)))
