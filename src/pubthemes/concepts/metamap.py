"""Reads MetaMap's fielded (MMI) and JSON output."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pubthemes.concepts.annotations import Annotation, AnnotationsByPaper
from pubthemes.errors import InputError

# Shah and Luo keep dsyn (Disease or Syndrome) and neop (Neoplastic Process).
_KINDS = {
    "dsyn": "disease", "neop": "disease", "sosy": "symptom",
    "topp": "treatment", "phsu": "treatment", "antb": "treatment",
}  # fmt: skip
_ROW = re.compile(
    r"[^|]*\|MMI\|[^|]*\|(?P<name>.*?)\|(?P<cui>C\w\d+)\|\[(?P<types>[^\]]*)\]\|(?P<triggers>.*)"
    r"\|[A-Za-z; ]*\|(?P<positions>[\[\]\d/:,; ]*\d[\] ]*)(?:\|[^|]*)?"
)
_TRIGGER_TEXT = re.compile(r'"-\w+-\d+-"(.*?)"-\w*-\d')
# One mention: several pieces in brackets, or a run of pieces with none.
_MENTION = re.compile(r"\[[^\]]+\]|[^\[\]]*\d[^\[\]]*")
_PIECE = re.compile(r"(\d+)[/:](\d+)")


def read_mmi(text: str) -> AnnotationsByPaper:
    """Rows are ranked, so the first concept for a span is MetaMap's best."""
    annotated: AnnotationsByPaper = {}
    for number, line in enumerate(text.split("\n"), 1):
        id, form, _ = [*line.strip().split("|", 2), "", ""][:3]
        if form in ("MMI", "AA", "UA"):
            found = annotated.setdefault(id, [])
        if form == "MMI":
            if not (row := _ROW.fullmatch(line.strip())):
                raise InputError(f"line {number} is not a complete MMI row")
            found += _row_annotations(row)
    return {id: _first_per_span(found) for id, found in annotated.items()}


def _row_annotations(row: re.Match[str]) -> Iterator[Annotation]:
    if not (kind := _kind(row["types"].replace(",", " ").split())):
        return
    texts = _TRIGGER_TEXT.findall(row["triggers"])
    for trigger, group in enumerate(row["positions"].split(";")):
        own_first = tuple(dict.fromkeys([*texts[trigger : trigger + 1], *texts]))
        for mention in _MENTION.findall(group):
            start, end = _span(_PIECE.findall(mention))
            yield Annotation(start, end, own_first, kind, f"UMLS:{row['cui']}", row["name"])


def read_metamap_json(value: Any) -> Iterator[tuple[str, list[Annotation]]]:
    """Each utterance's paper id and annotations. Other mappings of the same span are skipped."""
    for document in value.get("AllDocuments", [value]):
        for utterance in document["Document"]["Utterances"]:
            found = (
                _candidate(candidate, kind, utterance)
                for phrase in utterance.get("Phrases", ())
                for mapping in phrase.get("Mappings", ())
                for candidate in mapping["MappingCandidates"]
                if (kind := _kind(candidate["SemTypes"]))
            )
            yield str(utterance["PMID"]), _first_per_span(found)


def _candidate(candidate: Any, kind: str, utterance: Any) -> Annotation:
    start, end = _span((piece["StartPos"], piece["Length"]) for piece in candidate["ConceptPIs"])
    texts = [" ".join(candidate.get("MatchedWords", ()))]
    if "UttStartPos" in utterance:
        offset = int(utterance["UttStartPos"])
        texts.insert(0, utterance.get("UttText", "")[start - offset : end - offset])
    id, name = f"UMLS:{candidate['CandidateCUI']}", candidate["CandidatePreferred"]
    return Annotation(start, end, tuple(filter(None, texts)), kind, id, name)


def _kind(types: list[str]) -> str | None:
    return next((kind for type, kind in _KINDS.items() if type in types), None)


def _span(pieces: Iterable[tuple[str, str]]) -> tuple[int, int]:
    """From the first piece to the last, given each one's start and length."""
    edges = [edge for at, length in pieces for edge in (int(at), int(at) + int(length))]
    return min(edges, default=0), max(edges, default=0)


def _first_per_span(found: Iterable[Annotation]) -> list[Annotation]:
    first: dict[tuple[int, int, str], Annotation] = {}
    for annotation in found:
        first.setdefault((annotation.start, annotation.end, annotation.kind), annotation)
    return list(first.values())
