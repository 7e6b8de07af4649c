"""What the abbreviations in a quoted sentence stand for."""

import re

from pubthemes.records import Record
from pubthemes.text.abbreviations import find_abbreviations

_TO_NEXT_WORD = r"[^\s()]*?[\s,/-]+(?:(?:and|of|the|for|in|with|to) )*"
_REACH = 150
"""In characters: how far before its bracket a long form may begin."""


def glossary(record: Record, sentence: str) -> str:
    """Such as "HF, heart failure; LV, left ventricular", from the rest of the paper's text."""
    before = record.text[: max(record.text.rfind(sentence), 0)]
    found: dict[str, str] = {}
    for short, long, _, end in find_abbreviations(before):
        stem = short.removesuffix("s")
        if re.search(rf"(?<![\w(]){re.escape(stem)}s?(?!\w)", sentence):
            # The shortest fit, which suffices for a search, makes MMR "mumps and rubella".
            initials = _TO_NEXT_WORD.join(filter(str.isalnum, stem))
            whole = re.search(rf"(?i)\b{initials}\w*$", before[max(end - _REACH, 0) : end])
            if whole or ", " not in long:
                found.setdefault(stem, f"{short}, {whole[0] if whole else long}")
    return "; ".join(found.values())
