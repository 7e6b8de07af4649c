"""RIS with the theme as a keyword, for Zotero, EndNote, Rayyan and ASReview."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import filterfalse, repeat
from operator import itemgetter

from pubthemes.export.tables import Assignment
from pubthemes.records import Record, Tag
from pubthemes.result import Result
from pubthemes.sources import decisions, standing
from pubthemes.sources.readers.columns import is_reference_column
from pubthemes.sources.ris_fields import OLD_NAMES, citation_tags
from pubthemes.sources.values import linked_pmid
from pubthemes.themes.types import Theme

_NO_THEME = "no-theme.ris"
PER_THEME = ("T[0-9]*.ris", _NO_THEME)
"""Patterns for the names that `ris_per_theme` gives."""

# After a line break, or with its two spaces, text inside a value could pass for a tag.
_BREAK = r"[\x00-\x20\x7f-\x9f\u2028\u2029]"
_BREAKS = re.compile(rf"{_BREAK}(?:{_BREAK}+|(?<! ))")
_OURS = re.compile(r"(Theme T|Disease cluster D)\d+: ")
_ASREVIEW_DECISION = re.compile(r"(?:<p>)?ASReview_(?:ir)?relevant(?:</p>|; )?")
_ANY_ASREVIEW_NOTE = re.compile(r"(?:<p>)?ASReview_(?:(?:ir)?relevant|not_seen)(?:</p>|; )?")
_WORD = re.compile(r"\w+")
_VALUE = itemgetter(1)


def ris(result: Result, papers: Sequence[Assignment]) -> bytes:
    """One file, with the papers in the order given."""
    return _file(ris_tags(result, papers))


def ris_tags(
    result: Result, papers: Iterable[Assignment], *, named: bool = False
) -> Iterator[list[Tag]]:
    """The lines of each paper, from TY to the last before ER. A hidden theme gives no keyword.

    If `named`, one line stands for all those of the title, authors, abstract or MeSH headings:
    its tag ends in a tab, which no other line holds, and its value is the name of the field.
    """
    themes = {id: f"Theme {id}: {theme.title}" for id, theme in _shown(result).items()}
    clusters = {one.id: f"Disease cluster {one.id}: {one.name}" for one in result.clusters}
    names = _old_names(result.records)
    for paper in papers:
        record = paper.record
        ours = (themes.get(paper.placement.theme, ""), clusters.get(paper.disease_cluster, ""))
        tags = _reference(record, names, ours, named)
        if paper.decision or record.notes or record.label or record.extra:
            in_full = partial(_reference, record, names, ours, named=False)
            tags += [("N1", note) for note in _notes(record, paper.decision, in_full)]
        yield _on_one_line_each(list(filter(_VALUE, tags)))


def _on_one_line_each(tags: list[Tag]) -> list[Tag]:
    whole = f" {' '.join(map(_VALUE, tags))} "
    if whole.isprintable() and "  " not in whole:
        return tags
    return [(tag, text) for tag, value in tags if (text := _BREAKS.sub(" ", value).strip())]


def _file(papers: Iterable[Sequence[Tag]]) -> bytes:
    entries = ("\r\n".join([*map("  - ".join, tags), "ER  - \r\n\r\n"]) for tags in papers)
    return b"".join(entry.encode("utf-8", "replace") for entry in entries)


def ris_per_theme(result: Result, papers: Sequence[Assignment]) -> dict[str, bytes]:
    """One file per theme, by name, and one for the papers that have no theme or a hidden one."""
    names = {id: f"{_slug(f'{id} {theme.title}')}.ris" for id, theme in _shown(result).items()}
    parts = defaultdict(list)
    for paper in papers:
        parts[names.get(paper.placement.theme, _NO_THEME)].append(paper)
    return {name: ris(result, part) for name, part in parts.items()}


def _shown(result: Result) -> dict[str, Theme]:
    return {theme.id: theme for theme in result.themes if not theme.hidden}


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text))[:60].rstrip("-")


def _old_names(records: Sequence[Record]) -> dict[str, str]:
    """T1 for TI and the like, where every paper came so. ASReview reads only one of each pair."""
    having = {
        "TI": (record for record in records if record.title),
        "AB": (record for record in records if record.abstract),
        "AU": (record for record in records if record.authors),
    }
    return {
        tag: old
        for tag, old in OLD_NAMES.items()
        if all((old, "") in record.tags for record in having[tag])
        and any((old, "") in record.tags for record in records)
    }


def _reference(
    record: Record, names: Mapping[str, str], keywords: Iterable[str], named: bool
) -> list[Tag]:
    """A tag that the input gave in its own way is written so, in place of the field's."""
    cited = [("T2", record.journal), *citation_tags(record)]
    cited += [("C7", record.article_number), ("C2", record.pmcid)]
    cited += [("AN", record.pmid), ("DB", "PubMed")] if record.pmid else []
    given = _given(record) if record.tags else ()
    tags = [("TY", record.reference_type or "JOUR"), ("ID", "" if "ID" in given else record.id)]
    tags += _texts(names.get("TI", "TI"), "title", (record.title,), named)
    tags += _texts(names.get("AU", "AU"), "authors", record.authors, named)
    tags += [tag for tag in cited if tag[0] not in given] if given else cited
    tags += _texts(names.get("AB", "AB"), "abstract", (record.abstract,), named)
    tags += zip(repeat("AD"), record.affiliations)
    tags += record.tags
    if record.pmid and not (
        "UR" in given and linked_pmid(" ".join(record.tagged("UR"))) == record.pmid
    ):
        tags.append(("UR", f"https://pubmed.ncbi.nlm.nih.gov/{record.pmid}/"))
    flags = [word for flag, word in standing.KEYWORDS.items() if getattr(record, flag)]
    # An earlier export's themes would pass for this analysis's.
    own = filterfalse(_OURS.match, record.keywords)
    first = dict.fromkeys((*keywords, *flags, *own))
    headings = dict.fromkeys(filterfalse(first.__contains__, record.mesh))
    tags += zip(repeat("KW"), first)
    tags += _texts("KW", "mesh", headings, named and len(headings) == len(record.mesh))
    if record.chemicals:
        taken = first | headings
        tags += [("KW", name) for name in dict.fromkeys(record.chemicals) if name not in taken]
    return tags


def _texts(tag: str, field: str, texts: Iterable[str], named: bool) -> Iterable[Tag]:
    return [(f"{tag}\t", field)] if named else zip(repeat(tag), texts)


def _given(record: Record) -> set[str]:
    """The tags that the input gave in its own way, and those that they stand for."""
    given = {tag for tag, value in record.tags if value}
    given |= {"SP", "EP"} if "SP" in given else set()
    given |= {"AN", "DB"} if not given.isdisjoint(("AN", "DB")) else set()
    if any((tag, record.journal) in record.tags for tag in ("JF", "JO", "JA", "J1", "BT")):
        given.add("T2")
    return given


def _notes(record: Record, decision: str, reference: Callable[[], list[Tag]]) -> Iterator[str]:
    """The decision comes first, since ASReview takes the first that it finds."""
    yield decisions.ASREVIEW_NOTES.get(decision, "")
    stale = _ANY_ASREVIEW_NOTE if decision else _ASREVIEW_DECISION
    yield from (stale.sub("", note) for note in record.notes)
    yield f"label: {record.label}" if record.label else ""
    written: set[str] = set()
    for name, value in record.extra.items():
        if is_reference_column(name):
            written = written or set(
                _WORD.findall(" ".join([*map(_VALUE, reference()), *record.notes]))
            )
            if written.issuperset(_WORD.findall(str(value))):
                continue
        yield f"{name}: {value}"
