"""Chooses papers by conditions such as "design=randomised trial" and "sample_size>=100"."""

import operator
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.facets.corrections import standard_name
from pubthemes.facets.facet import Facet
from pubthemes.facets.study import AGE_GROUPS, DESIGNS, UNKNOWN

_CONDITION = re.compile(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*", re.DOTALL)
_RANGE = re.compile(r"(-?[\d.]+) ?(?:-|–|to) ?(-?[\d.]+)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_LISTED = 12
"""A message lists all the values of a facet that has no more than this."""


def matching(conditions: Iterable[str], facet_named: Callable[[str], Facet]) -> np.ndarray:
    """Whether each paper meets all the conditions, of which there must be one or more.

    Several "=" on one facet are alternatives, as ticks in one list are.
    """
    alternatives: dict[str, np.ndarray] = {}
    required = []
    for condition in conditions:
        if not (parts := _CONDITION.fullmatch(condition)):
            raise UsageError(f'A filter is written as design="case report", not as {condition!r}.')
        facet, sign, value = facet_named(parts[1]), parts[2], parts[3].strip("\"'“”‘’")
        if sign in _COMPARISONS:
            required.append(_compared(facet, sign, value))
        elif sign == "!=":
            required.append(~_having(facet, value))
        else:
            alternatives[facet.name] = _having(facet, value) | alternatives.get(facet.name, False)
    return np.asarray(np.logical_and.reduce([*alternatives.values(), *required]))


def _compared(facet: Facet, sign: str, value: str) -> np.ndarray:
    if facet.numbers is None:
        raise UsageError(f"{facet.name} is not a number, so it takes = or != and not {sign}.")
    try:
        return np.asarray(_COMPARISONS[sign](facet.numbers, float(value.replace(",", ""))))
    except ValueError:
        raise UsageError(f"{facet.name} is compared with a number, not with {value!r}.") from None


def _having(facet: Facet, value: str) -> np.ndarray:
    position = {name.casefold(): number for number, name in enumerate(facet.values)}
    position |= {name.casefold(): number for number, name in enumerate(facet.titles)}
    if value.casefold() not in position:
        if value.casefold() in ("", UNKNOWN):
            return ~facet.known
        if facet.numbers is not None:
            low, high = span.groups() if (span := _RANGE.fullmatch(value)) else (value, value)
            return _compared(facet, ">=", low) & _compared(facet, "<=", high)
        if facet.source == "study":
            with suppress(UsageError):
                value = standard_name(facet.name, value)
            if value in (*DESIGNS, *AGE_GROUPS) and value not in facet.values:
                return np.zeros_like(facet.known)
    if value.casefold() not in position:
        raise UsageError(f"No paper has {facet.name}={value!r}. {_advice(facet, value)}".strip())
    return np.asarray(facet.papers[:, [position[value.casefold()]]].sum(axis=1) > 0)


def _advice(facet: Facet, value: str) -> str:
    if len(facet.values) <= _LISTED:
        return f"Its values are: {'; '.join([*facet.values, UNKNOWN])}."
    near = get_close_matches(value, facet.values, 3)
    return f"Did you mean {' or '.join(map(repr, near))}?" if near else ""
