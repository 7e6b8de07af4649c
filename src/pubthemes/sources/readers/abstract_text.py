"""PubMed's "Abstract (text)". It has no tags: paragraphs are known by their place and look."""

import re
from collections.abc import Iterator

from pubthemes.errors import InputError
from pubthemes.sources import values
from pubthemes.sources.markup import plain
from pubthemes.sources.raw import Log, RawRecord, Value

_PARAGRAPH = re.compile(r"^[ \t]*\S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
_LAST = re.compile(r"^PMID: *(\d+)[ \t]*(?:\[.*)?$", re.MULTILINE)
_NUMBER = re.compile(r"\d+[.:] ")
_CITATION = re.compile(
    r"(?:\d+[.:] )?(?:RETRACTED ARTICLE )?(?P<journal>.{2,120}?)\. "
    r"(?P<year>(?:1[89]|20)\d\d)\b[^;:.]*"
    r"(?:;(?P<volume>[^(:.]*)(?:\((?P<issue>[^)]*)\))?)?(?::(?P<pages>[^.]*))?\."
)
_AFTERWORD = re.compile(r"Conflict of interest statement|RETRACTED ARTICLE$|\d+\.$")
_NOT_ABSTRACT = re.compile(
    r"(?:Author information|Collaborators|Contributors|Investigators|Plain Language Summary):"
    r"|\[(?:Article in|No authors listed)|(?:Crown )?Copyright\b|©|\([cC]\) ?\d{4}"
    r"|Published (?:by|\d{4})|This article is protected by copyright|In: |Publisher: "
    r"|.{0,200}(?:©|[Aa]ll rights reserved).{0,200}$"
)
_RELATED = re.compile(
    r"[A-Z][a-z]+(?: [A-Za-z]+){0,4} (?:in|on|of|for|from):? *\n[ \t]+\S|Erratum in"
)
_NAMES = re.compile(r"(?:[^\s,.]+ ){1,4}[^\Wa-z\d]{1,4}(?: (?:Jr|Sr|\d\w\w))?(?:\(#?\d*\))*[,.;]")
_CHAPTER = re.compile(r"In: (?:.{0,600}?\beditors?\. )?(.{1,300}?)(?: \[Internet\])?\. ")
_CHAPTER_DATE = re.compile(r"\. (\d{4})(?: [A-Z][a-z]{2}(?: \d\d?)?)?(?: \[updated [^\]]*\])?\.?$")
_AFFILIATION = re.compile(r"\((?:#|\d+)\)")


def recognises(text: str) -> bool:
    """Whether a PMID on a line of its own ends a record of several paragraphs."""
    found = _LAST.search(text, 0, 500_000)
    return (
        found is not None
        and sum(
            len(paragraph.split()) > 1 and not paragraph.startswith("PMID")
            for paragraph in _PARAGRAPH.findall(text, 0, found.start())
        )
        > 1
    )


def read(text: str, log: Log) -> Iterator[RawRecord]:
    """Each record ends with its PMID."""
    log.format = "PubMed abstract text"
    paragraphs: list[str] = []
    line, start, position = 1, 1, 0
    for found in _PARAGRAPH.finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        paragraph = found[0].strip()
        if not paragraphs:
            start = line
        if last := _LAST.search(paragraph):
            yield _record(start, paragraphs, paragraph, last[1])
            paragraphs = []
        elif paragraphs or not _AFTERWORD.match(paragraph):
            paragraphs.append(paragraph)
    if any(map(_NUMBER.match, paragraphs)) or len(paragraphs) > 2:
        raise InputError(f"it is truncated: the record at line {start} has no PMID")


def _record(line: int, paragraphs: list[str], identifiers: str, pmid: str) -> RawRecord:
    # What stands before a numbered citation is a heading, or the last record's afterword.
    first = next((i for i, text in enumerate(paragraphs[:3]) if _is_numbered_citation(text)), 0)
    raw = paragraphs[first:] or [""]
    texts = list(map(plain, raw))
    citation = _CITATION.match(texts[0])
    fields: dict[str, Value] = {"pmid": pmid, "doi": values.doi(identifiers)}
    if citation and not any(text.startswith("In: ") for text in texts[1:4]):
        fields |= {name: value for name, value in citation.groupdict().items() if value}
        fields["doi"] = fields["doi"] or values.doi(texts[0])
        place = 1
    else:  # A book or chapter starts with its title, and says where it is from further down.
        place = 0
        texts[0] = _NUMBER.sub("", texts[0], count=1) if _NUMBER.match(texts[0]) else texts[0]
    texts = [text.removeprefix("RETRACTED ARTICLE").strip() for text in texts]
    rest = [pair for pair in zip(raw[place:], texts[place:], strict=True) if pair[1]]
    fields["title"] = rest.pop(0)[1] if rest else ""
    if language := re.match(r"\[Article in ([^;\]]+)", rest[0][1] if rest else ""):
        fields["language"] = language[1]
        rest.pop(0)
    if rest and (_NAMES.match(rest[0][1]) or _is_group_name(rest[0][1])):
        names = _AFFILIATION.sub("", rest.pop(0)[1]).rstrip(".")
        fields["authors"] = re.split(r"[,;] ", names)
    if place == 0 and rest and (imprint := re.search(r"[;:] (\d{4})\b", rest[0][1][:600])):
        # A chapter's own date follows its book's.
        dated = _CHAPTER_DATE.search(rest.pop(0)[1])
        fields["year"] = dated[1] if dated else imprint[1]
        chapter = _CHAPTER.match(imprint.string)
        fields["reference_type"] = "CHAP" if chapter else "BOOK"
        fields["journal"] = chapter[1] if chapter else ""
    body = [text for old, text in rest if not _NOT_ABSTRACT.match(text) and not _RELATED.match(old)]
    retracted = any(re.search(r"(?m)^Retraction in|RETRACTED ARTICLE", old) for old in raw)
    concern = any(re.search(r"(?mi)^Expression of concern in", old) for old in raw)
    places = next((text for text in texts if text.startswith("Author information:")), "")
    fields |= {"abstract": " ".join(body), "retracted": str(retracted), "concern": str(concern)}
    fields["affiliations"] = re.split(r"(?:^| )\((?:#|\d+)\)", places.partition(":")[2])
    fields["pmcid"] = "".join(re.findall(r"PMCID: *(PMC\d+)", identifiers)[:1])
    return RawRecord(line, fields)


def _is_numbered_citation(paragraph: str) -> bool:
    return bool(_NUMBER.match(paragraph) and _CITATION.match(plain(paragraph)))


def _is_group_name(text: str) -> bool:
    """A committee as the author is short, and mostly in capitalised words."""
    words = text.split()
    return len(words) < 40 and 2 * sum(word[0].isupper() for word in words) > len(words)
