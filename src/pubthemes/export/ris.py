"""RIS with the theme as a keyword, for Zotero, EndNote, Rayyan and ASReview."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pubthemes.export.tables import Assignment
from pubthemes.records import Record, Tag
from pubthemes.result import Result
from pubthemes.sources import privacy
from pubthemes.themes.types import Theme

_NO_THEME = "no-theme.ris"
PER_THEME = ("T[0-9]*.ris", _NO_THEME)
"""Patterns for the names that `ris_per_theme` gives."""

# After a line break, or with its two spaces, text inside a value could pass for a tag.
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_OURS = re.compile(r"(Theme T|Disease cluster D)\d+: |Retracted$")


def ris(result: Result, papers: Sequence[Assignment]) -> bytes:
    """One file, with the papers in the order given."""
    return _file(ris_tags(result, papers))


def ris_tags(
    result: Result, papers: Sequence[Assignment], *, private: bool = True
) -> list[list[Tag]]:
    """The lines of each paper, from TY to the last before ER. A hidden theme gives no keyword.

    Without `private`, notes, columns of free text and the paths of local files are left out.
    """
    themes = {id: f"Theme {id}: {theme.title}" for id, theme in _shown(result).items()}
    found = result.diseases.clusters if result.diseases else ()
    clusters = {cluster.id: f"Disease cluster {cluster.id}: {cluster.name}" for cluster in found}
    withheld = frozenset() if private else privacy.private_columns(result.records)
    lines = []
    for paper in papers:
        record = paper.record if private else privacy.public(paper.record, withheld)
        ours = (themes.get(paper.placement.theme, ""), clusters.get(paper.disease_cluster, ""))
        tags = _tags(record, ours)
        lines.append([(tag, _BREAKS.sub(" ", value)) for tag, value in tags if value])
    return lines


def _file(papers: Iterable[Sequence[Tag]]) -> bytes:
    lines = (f"{tag}  - {value}\r\n" for tags in papers for tag, value in (*tags, ("ER", "\r\n")))
    return "".join(lines).encode("utf-8", "replace")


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


def _tags(record: Record, ours: Sequence[str]) -> Iterator[Tag]:
    yield from (("TY", "JOUR"), ("ID", record.id), ("TI", record.title))
    yield from (("AU", author) for author in record.authors)
    yield from (("PY", str(record.year or "")), ("T2", record.journal), ("AB", record.abstract))
    extra = dict(record.extra)
    first, _, last = extra.pop("pages", "").partition("-")
    yield from (("VL", extra.pop("volume", "")), ("IS", extra.pop("issue", "")))
    yield from (("SP", first), ("EP", last))
    yield from (("DO", record.doi), ("LA", record.language))
    yield "M3", "; ".join(record.publication_types)
    if record.pmid:
        yield from (("AN", record.pmid), ("DB", "PubMed"))
        yield "UR", f"https://pubmed.ncbi.nlm.nih.gov/{record.pmid}/"
    yield from (("KW", word) for word in ours)
    if record.retracted:
        yield "KW", "Retracted"
    yield from (("KW", heading) for heading in record.mesh)
    # An earlier export's themes would pass for this analysis's.
    keywords = (word.strip() for word in extra.pop("keywords", "").split(";"))
    yield from (("KW", word) for word in keywords if not _OURS.match(word))
    yield "N1", extra.pop("notes", "")
    notes = {"label": record.label, **extra}
    yield from (("N1", f"{name}: {value}") for name, value in notes.items() if value)
