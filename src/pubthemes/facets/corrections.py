"""The user's corrections to what was read from a paper."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from pubthemes.errors import UsageError
from pubthemes.facets.country import country_named
from pubthemes.facets.facet import facet_key
from pubthemes.facets.gene_names import gene_named
from pubthemes.facets.species import species_named
from pubthemes.facets.study import AGE_GROUPS, DESIGNS, STUDY_FACETS, UNKNOWN, Study, Value
from pubthemes.records import Record

_LONGEST_NAME = 80
_SIZE = re.compile(r"[1-9]\d{0,9}|[1-9]\d{0,2}(?:[, ]\d{3}){1,3}")
_SYNONYMS = {
    **dict.fromkeys(["rct", "randomised controlled trial"], "randomised trial"),
    **{"meta analysis": "systematic review", "children": "child", "elderly": "older adult"},
}


@dataclass(frozen=True, slots=True)
class Correction:
    """Replaces one facet of one paper. A later correction overrules an earlier one."""

    paper: str
    facet: str
    value: str
    """As papers.csv shows it: several are joined by "; ", and empty means unknown."""


def correction(paper: str, facet: str, value: str | int) -> Correction:
    """The correction that a user typed, in the product's own spellings. `paper` is an id."""
    name = facet_key(facet)
    name = "genes" if name == "gene" else name
    if name not in STUDY_FACETS:
        raise UsageError(
            f"The facets that can be corrected are {', '.join(STUDY_FACETS)}, not {facet!r}."
        )
    typed = " ".join(str(value).split())
    if typed.casefold() in ("", UNKNOWN):
        return Correction(paper, name, "")
    several = name in ("species", "age_group", "genes")
    parts = [part.strip() for part in re.split("[;,]", typed)] if several else [typed]
    names = dict.fromkeys(standard_name(name, part) for part in parts if part)
    return Correction(paper, name, "; ".join(names))


def standard_name(facet: str, typed: str) -> str:
    """One value of one of `STUDY_FACETS` as the product writes it, such as "mouse" for "Mice"."""
    if facet == "sample_size":
        if not _SIZE.fullmatch(typed):
            raise UsageError(f"A sample size is a whole number above 0, or unknown, not {typed!r}.")
        return re.sub(r"\D", "", typed)
    if facet == "design":
        return _one_of(DESIGNS, typed, "A design")
    if facet == "age_group":
        return _one_of(AGE_GROUPS, typed, "An age group")
    if len(typed) > _LONGEST_NAME or not typed.isprintable():
        raise UsageError(f"A name has at most {_LONGEST_NAME} printable characters.")
    if facet == "country":
        if not (country := country_named(typed)):
            raise UsageError(f"{typed!r} is not the name of a country.")
        return country
    return (gene_named if facet == "genes" else species_named)(typed) or typed


def _one_of(choices: Sequence[str], typed: str, what: str) -> str:
    key = re.sub(r"[-_]", " ", typed.casefold()).replace("randomiz", "randomis")
    for choice in choices:
        spaced = choice.replace("-", " ")
        if _SYNONYMS.get(key, key) in (spaced, f"{spaced}s", spaced.removesuffix(" study")):
            return choice
    near = get_close_matches(key, choices, 1)
    advice = f'Did you mean "{near[0]}"?' if near else f"Choose from: {', '.join(choices)}."
    raise UsageError(f"{what} cannot be {typed!r}. {advice}")


def corrected(
    records: Sequence[Record], studies: Sequence[Study], corrections: Iterable[Correction]
) -> tuple[Study, ...]:
    """The studies with the corrections in force. One for a paper that has gone is passed over."""
    row = {record.id: position for position, record in enumerate(records)}
    changed = list(studies)
    for fix in corrections:
        if fix.paper in row:
            values = tuple(Value(name, "user") for name in fix.value.split("; ") if name)
            changed[row[fix.paper]] = replace(changed[row[fix.paper]], **{fix.facet: values})
    return tuple(changed)
