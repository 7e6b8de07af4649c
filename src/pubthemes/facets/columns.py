"""The user's own columns as facets."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pubthemes.facets.facet import Facet, categorical, numeric
from pubthemes.records import Scalar

MOST_VALUES = 30
"""A column of text with more distinct values is no list of choices."""
_FEW_VALUES = 5
"""Up to this many are choices even if none is repeated, as in a column just begun."""
_LONGEST_VALUE = 60
_MISSING = frozenset({"", "na", "n/a", "nan", "nr", "null", "not reported", "unknown", "-", "?"})
_YES = frozenset({"true", "yes", "y", "1", "include", "included", "relevant", "x"})
_NO = frozenset({"false", "no", "n", "0", "exclude", "excluded", "irrelevant"})
_IDENTIFIER = re.compile(r"(?i)(?:^|[\W_])(?:id|is[bs]n|pui|uid)$|(?:accession|record)[\W_]n")
_NO_CHOICE = re.compile(r"\w@\w|://|\d{4}-\d\d-\d\d|\d \w{3} \d{4}|\d{6}")
"""An address, a link, a date or an accession number."""
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:e[-+]?\d+)? ?%?")
_LEAST_NUMBERS = 0.9
"""Of the filled cells of a numeric column. The rest, such as "unclear", count as unknown."""
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


def column_facet(name: str, header: str, cells: Sequence[Scalar]) -> Facet | None:
    """The facet of a column, whose empty cells are "". None unless it has choices or numbers."""
    texts = [" ".join(str(cell).split()) for cell in cells]
    counts = Counter(texts)
    filled = [text for text in counts if text.casefold() not in _MISSING]
    if not filled or len(counts) == 1 or _IDENTIFIER.search(header):
        return None
    numbers = _numbers({text: counts[text] for text in filled})
    if numbers and not set(numbers.values()) <= {0, 1}:
        each = np.array([numbers.get(text, math.nan) for text in texts])
        return numeric(name, header, "column", each)
    choices: dict[str, tuple[str, ...]]
    if numbers:
        choices = {text: (f"{number:g}",) for text, number in numbers.items()}
    else:
        choices = _choices({text: counts[text] for text in filled})
    if not choices:
        return None
    facet = categorical(name, header, "column", [choices.get(text, ()) for text in texts])
    others = [value for value in facet.values if value.casefold() not in _NO]
    is_question = len(others) == 1 and others[0].casefold() in _YES
    return replace(facet, yes=others[0]) if is_question else facet


def _numbers(counts: dict[str, int]) -> dict[str, float]:
    """The number that each text is; nothing unless nearly all cells are numbers."""
    with_comma = [text for text in counts if "," in text and _NUMBER.fullmatch(text)]
    # One comma that cannot mark thousands shows that the column's commas are decimal points.
    comma = "" if all(map(_THOUSANDS.fullmatch, with_comma)) else "."
    numbers = {}
    for text in filter(_NUMBER.fullmatch, counts):
        with suppress(ValueError):
            numbers[text] = float(text.removesuffix("%").replace(",", comma))
    numbers = {text: number for text, number in numbers.items() if math.isfinite(number)}
    is_numeric = sum(map(counts.__getitem__, numbers)) >= _LEAST_NUMBERS * sum(counts.values())
    return numbers if is_numeric else {}


def _choices(counts: dict[str, int]) -> dict[str, tuple[str, ...]]:
    """The values in each cell, each in its commonest spelling; nothing for free text."""
    parts = {text: [part.strip() for part in text.split(";") if part.strip()] for text in counts}
    uses: Counter[str] = Counter()
    for text, count in counts.items():
        uses.update(dict.fromkeys(parts[text], count))
    spelling = {part.casefold(): part for part in sorted(uses, key=lambda p: (uses[p], p))}
    most = min(MOST_VALUES, max(_FEW_VALUES, uses.total() // 2))
    if len(spelling) > most or max(map(len, uses), default=0) > _LONGEST_VALUE:
        return {}
    if any(map(_NO_CHOICE.search, uses)):
        return {}
    return {text: tuple(spelling[part.casefold()] for part in parts[text]) for text in counts}
