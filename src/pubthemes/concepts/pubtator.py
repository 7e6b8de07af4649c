"""Reads PubTator's text and BioC JSON output."""

import re
from collections.abc import Iterator
from typing import Any

from pubthemes.concepts.annotations import Annotation, AnnotationsByPaper
from pubthemes.concepts.entries import full_id
from pubthemes.errors import InputError

# The NCBI Disease corpus splits Disease into the four types after it. The long names are BioRED's.
_KINDS = {
    "disease": "disease", "specificdisease": "disease", "diseaseclass": "disease",
    "modifier": "disease", "compositemention": "disease", "chemical": "treatment",
    "gene": "gene", "geneorgeneproduct": "gene", "species": "species", "organismtaxon": "species",
    "diseaseorphenotypicfeature": "disease", "chemicalentity": "treatment",
}  # fmt: skip
_ID_PREFIXES = {"gene": "NCBIGene:", "species": "NCBITaxon:"}
_NUMBER = re.compile(r"(?:[A-Za-z ]+:)?\*?(\d+)(?:\(Tax:\d+\))?")
_TEXT_LINE = re.compile(r"([^|\t]+)\|[ta]\|")


def read_pubtator(text: str) -> AnnotationsByPaper:
    """Rows of relations, which have a word in their second field, are not mentions."""
    annotated: AnnotationsByPaper = {}
    for number, line in enumerate(text.split("\n"), 1):
        fields = [field.strip() for field in line.split("\t")]
        if heading := _TEXT_LINE.match(line):
            annotated.setdefault(heading[1].strip(), [])
        elif len(fields) > 1 and fields[1].isdecimal():
            if len(fields) < 5 or not fields[2].isdecimal():
                raise InputError(f"line {number} lacks one of id, start, end, text and type")
            paper, start, end, words, type, ids = [*fields, ""][:6]
            found = _annotations(int(start), int(end), words, type, ids, "")
            annotated.setdefault(paper, []).extend(found)
    return annotated


def read_bioc(value: Any) -> Iterator[tuple[str, list[Annotation]]]:
    """Each paper's id and annotations, from a collection or a single document."""
    documents = value.get("PubTator3") or value.get("documents") or [value]
    for document in documents:
        if "passages" in document:
            found = [each for passage in document["passages"] for each in _in_passage(passage)]
            yield str(document.get("pmid") or document["id"]), found


def _in_passage(passage: Any) -> Iterator[Annotation]:
    # Full text has more passages, whose mentions are not the title's or the abstract's.
    section = passage.get("infons", {}).get("section_type", "TITLE")
    if section.upper() not in ("TITLE", "ABSTRACT"):
        return
    for annotation in passage.get("annotations", ()):
        about = annotation["infons"]
        start = min(int(place["offset"]) for place in annotation["locations"])
        end = max(int(place["offset"]) + int(place["length"]) for place in annotation["locations"])
        ids = str(about.get("identifier") or about.get("Identifier") or about.get("MESH") or "")
        yield from _annotations(
            start, end, annotation["text"], about["type"], ids, about.get("name")
        )


def _annotations(
    start: int, end: int, text: str, type: str, ids: str, name: str | None
) -> Iterator[Annotation]:
    """One for each concept: "breast and ovarian cancer" has two ids. Some have none."""
    if kind := _KINDS.get(type.lower()):
        given = [id for id in re.split(r"[|+;,\s]+", ids) if id not in ("", "-", "-1", "None")]
        for id in given or [""]:
            if kind in _ID_PREFIXES and (number := _NUMBER.fullmatch(id)):
                id = _ID_PREFIXES[kind] + number[1]
            # For a species, PubTator repeats the number as the name.
            own_name = name if name and not name.isdigit() else text
            yield Annotation(start, end, (text,), kind, full_id(id), own_name)
