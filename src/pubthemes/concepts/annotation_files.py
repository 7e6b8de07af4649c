"""Tells the formats of MetaMap and PubTator apart by their content."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pubthemes.concepts.annotations import AnnotationsByPaper
from pubthemes.concepts.metamap import read_metamap_json, read_mmi
from pubthemes.concepts.pubtator import read_bioc, read_pubtator
from pubthemes.errors import InputError

# MetaMap prints a banner before its JSON, and one JSON value for each batch of input.
_JSON_START = re.compile(r'^\s*(?=\{\s*"|\[\s*\{)', re.MULTILINE)
_MMI_ROW = re.compile(r"^[^|\n]*\|(?:MMI|AA|UA)\|", re.MULTILINE)
_PUBTATOR_ROW = re.compile(r"^[^|\t\n]+(?:\|[ta]\||\t\d+\t\d+\t)", re.MULTILINE)


def read_annotations(text: str) -> AnnotationsByPaper:
    """The annotations in any of the four formats, by paper id."""
    if _MMI_ROW.search(text):
        annotated = read_mmi(text)
    elif _PUBTATOR_ROW.search(text):
        annotated = read_pubtator(text)
    else:
        annotated = _read_json(text)
    if not annotated:
        raise InputError(
            "it holds no annotations as MetaMap (MMI or JSON) or PubTator (text or BioC JSON) "
            "writes them"
        )
    return annotated


def _read_json(text: str) -> AnnotationsByPaper:
    annotated: AnnotationsByPaper = {}
    for value in _json_values(text):
        try:
            is_metamap = "AllDocuments" in value or "Document" in value
            for id, found in read_metamap_json(value) if is_metamap else read_bioc(value):
                annotated.setdefault(id, []).extend(found)
        except KeyError as error:
            raise InputError(f"its JSON lacks the field {error}") from None
        except (AttributeError, TypeError, ValueError):
            raise InputError("its JSON is not laid out as MetaMap's or PubTator's is") from None
    return annotated


def _json_values(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while start := _JSON_START.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.end())
        except json.JSONDecodeError as error:
            raise InputError(f"its JSON is broken or cut short at line {error.lineno}") from None
        yield from value if isinstance(value, list) else [value]
