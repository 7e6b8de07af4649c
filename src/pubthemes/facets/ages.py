"""The age groups of the people in a study."""

import re
from bisect import bisect_right

from pubthemes.facets.scan import Scan, Span
from pubthemes.facets.species import animal_words
from pubthemes.facets.study import AGE_GROUPS, Value
from pubthemes.facets.words import NUMBER

_LOWEST_AGES = (2, 13, 19, 65)
"""In years, of each group after the first. They are those of MeSH."""
_YEARS = {"year": 1, "yr": 1, "y": 1, "month": 1 / 12, "week": 1 / 52, "day": 1 / 365}
_STATED = re.compile(
    r"(?:[\s:=(,]|of|was|were|between|from)*(\d+(?:\.\d+)?)"
    r"(?:\s?(?:±|\+/-)\s?[\d.]+|\s?(?:-|–|to|and)\s?(\d+(?:\.\d+)?))?\s?-?(year|yr|y|month|week|day)s?\b"
)
_OLD = re.compile(r"(\d+)()\W(year|yr|month)")
_ADULT_AT = 18
"""A study of people aged 18 to 65 is neither of adolescents nor of older adults."""


def read_ages(scan: Scan, design: str) -> tuple[Value, ...]:
    """The groups whose ages a paper gives, that its title names, or that it names twice."""
    if len(animal_words(scan)) > scan.count("people") + scan.count("person"):
        return ()  # A case report may be of a 9-year-old dog.
    stated = (_stated_ages(scan, span) for span in scan.affirmed("age")[:3])
    found = next(filter(None, stated), {})
    # In a case report the patient's age settles it, and the rest is about the disease.
    if not (found and design == "case report"):
        fewest = 3 if design in ("case report", "review") else 2
        for group in filter(scan.count, AGE_GROUPS):
            # A paper on infants calls them children too.
            is_loose = group == "child" and scan.count(group) <= 2 * scan.count("infant")
            spans = [] if is_loose else scan.affirmed(group)
            if spans and (spans[0][0] < scan.title_end or len(spans) >= fewest):
                found[group] = scan.value(group, spans[0])
    return tuple(found[group] for group in AGE_GROUPS if group in found)


def _stated_ages(scan: Scan, span: Span) -> dict[str, Value]:
    """The groups that "a 7-year-old", "mean age 54 years" or "aged 6-17 years" speaks of."""
    text, (start, end) = scan.document.text, scan.offsets(*span)
    opens_with_number = scan.forms[span[0]].startswith(NUMBER)
    if opens_with_number and text[start - 1] in "-–.":
        return {}
    ages = _OLD.match(text, start) if opens_with_number else _STATED.match(text, end, end + 60)
    if not ages or "gestation" in text[max(start - 20, 0) : ages.end() + 15]:
        return {}
    low, high = (float(age) * _YEARS[ages[3]] for age in (ages[1], ages[2] or ages[1]))
    low = low + 1 if low == _ADULT_AT else low
    high = high - 1 if high > low and high in _LOWEST_AGES else high
    groups = AGE_GROUPS[bisect_right(_LOWEST_AGES, low) : bisect_right(_LOWEST_AGES, high) + 1]
    words = text[start : max(end, ages.end())]
    return {group: Value(group, "text", words, start) for group in groups}
