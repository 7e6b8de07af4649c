"""What the abbreviations in a quoted sentence stand for."""

import re

from pubthemes.records import Record
from pubthemes.text.abbreviations import find_abbreviations


def glossary(record: Record, sentence: str) -> str:
    """Such as "HF, heart failure; LV, left ventricular", from the rest of the paper's text."""
    return "; ".join(f"{short}, {long}" for short, long in long_forms(record, sentence).items())


def long_forms(record: Record, sentence: str) -> dict[str, str]:
    """Each abbreviation that the sentence uses and that its paper defines before it."""
    found: dict[str, str] = {}
    for short, long, *_ in find_abbreviations(record.text, 0, max(record.text.rfind(sentence), 0)):
        stem = short.removesuffix("s")
        if stem in sentence and re.search(rf"(?<![\w(]){re.escape(stem)}s?(?!\w)", sentence):
            found.setdefault(short, long)
    return found
