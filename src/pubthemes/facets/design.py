"""A study's design from its text: what the paper states, within the broad kind that it reads as."""

from collections.abc import Mapping

from pubthemes.facets.scan import Scan, Span
from pubthemes.facets.species import animal_words
from pubthemes.facets.study import Value
from pubthemes.facets.study_kind import shipped_model

SURE = 0.5
"""A kind that is less likely than all the others together is a guess."""
_SURE_WITHOUT_CUE = 0.6
_PLAUSIBLE = 0.1
"""A title is believed unless the rest of the text makes its kind less likely than this."""
_MOST_ADJECTIVES = 12
"""Words between "randomised" and "trial", as in "randomised, double-blind, phase 3 trial"."""
_WISHES = frozenset("needed warranted required future further should warrant warrants".split())
_DESIGN_OF_KIND = {"review": "review", "case": "case report"}
_DESIGN_OF_KIND |= {"animal": "animal study", "cells": "in vitro study"}


def tempered(scan: Scan, chances: dict[str, float]) -> dict[str, float]:
    """The model's chances, but that it makes too much of one "rats" in a study of patients."""
    if chances["animal"] > _PLAUSIBLE and _either(scan, "randomised", "random", "observational"):
        of_animals = len(animal_words(scan)) + scan.count("in vivo")
        if scan.count("people") > 2 * max(of_animals, 1):
            chances = chances | {"human": chances["human"] + chances["animal"], "animal": 0}
    return chances


def read_design(scan: Scan, chances: Mapping[str, float]) -> tuple[Value, ...]:
    """The design, or nothing where the text does not settle it. `chances` are of each kind."""
    for rule in (_planned, _systematic, _titled, _in_people):
        if found := rule(scan, chances):
            return (scan.value(*found),)
    kind = max(chances, key=chances.__getitem__)
    if kind not in _DESIGN_OF_KIND or not scan.document.record.abstract:
        return ()
    if kind == "animal":
        span = next(iter(animal_words(scan)), None) or scan.first("in vivo")
    else:
        span = _either(
            scan, *{"cells": ["in vitro"], "case": ["case", "one's age"]}.get(kind, [kind])
        )
    if chances[kind] < (SURE if span else _SURE_WITHOUT_CUE):
        return ()
    return (scan.value(_DESIGN_OF_KIND[kind], span or shipped_model().strongest(scan, kind)),)


Found = tuple[str, Span] | None
"""A design, and the words that state it."""


def _planned(scan: Scan, chances: Mapping[str, float]) -> Found:
    plans = scan.count("future")
    if chances["animal"] + chances["cells"] > 1 - _PLAUSIBLE:
        return None
    if plans >= 3 or (plans == 2 and _either(scan, "trial", "protocol")):
        return _found("protocol", _either(scan, "protocol", "future"))
    # A protocol may also be one of treatment, or of the laboratory.
    names_study = _either(scan, "future", "random", "trial", "systematic")
    return _found("protocol", names_study and scan.in_title("protocol"))


def _systematic(scan: Scan, chances: Mapping[str, float]) -> Found:
    span = scan.in_title("systematic")
    signs = min(scan.count("systematic"), 2) + scan.count("database")
    # A narrative review may say how it searched, too.
    needed = 4 if scan.in_title("review") else 2 if scan.count("systematic") else 3
    if not span and chances["review"] > _PLAUSIBLE and signs >= needed:
        span = _either(scan, "systematic", "database")
    return _found("systematic review", span)


def _titled(scan: Scan, chances: Mapping[str, float]) -> Found:
    """The design that the title states."""
    if not scan.cues or min(spans[0][0] for spans in scan.cues.values()) >= scan.title_end:
        return None
    in_people = chances["human"] + chances["other"] > SURE
    trial = _randomised_trial(scan)
    is_trial = trial and trial[0] < scan.title_end and chances["animal"] < SURE
    return (
        _found("qualitative study", in_people and scan.in_title("qualitative"))
        or _found("randomised trial", trial if is_trial else None)
        or _found("case report", chances["case"] > _PLAUSIBLE and scan.in_title("case"))
        or _found("review", chances["review"] > _PLAUSIBLE and scan.in_title("review"))
        or _found("observational study", in_people and scan.in_title("observational"))
    )


def _in_people(scan: Scan, chances: Mapping[str, float]) -> Found:
    """The design that the abstract states. Reviews and animal studies speak of trials as well."""
    if chances["human"] + chances["other"] <= SURE:
        return None
    is_qualitative = scan.count("qualitative") > 1 and not scan.count("mixed methods")
    found = _found("randomised trial", _randomised(scan))
    found = found or _found("qualitative study", is_qualitative and scan.first("qualitative"))
    if found or chances["human"] <= SURE:
        return found
    if scan.count("trial design") + scan.count("not randomised") > scan.count("observational"):
        return _found("non-randomised trial", _either(scan, "not randomised", "trial design"))
    only_measures = scan.count("association") > 1 and not scan.count("intervention")
    span = scan.first("observational") or (only_measures and scan.first("association"))
    return _found("observational study", span)


def _randomised(scan: Scan) -> Span | None:
    if scan.count("randomised"):
        return scan.first("randomised")
    if scan.count("observational") > 1 or scan.count("not randomised"):
        return None
    span = _randomised_trial(scan)
    # "A randomised trial is needed" closes many a study that was none.
    if span and not _WISHES.intersection(scan.forms[max(span[0] - 6, 0) : span[1] + 6]):
        return span
    # Older trials say only that they were blinded, and NLM types most of those as randomised.
    is_controlled = scan.count("blinded") > 1 or _either(scan, "crossover", "random")
    return scan.first("blinded") if is_controlled else None


def _randomised_trial(scan: Scan) -> Span | None:
    """The first "randomised" that has "trial" or "study" after it."""
    for first, end in sorted([*scan.cues.get("random", ()), *scan.cues.get("randomised", ())]):
        if scan.forms[first] == "rct":
            return first, end
        for position, form in enumerate(scan.forms[end : end + _MOST_ADJECTIVES], end):
            if form in (".", "trials", "studies", "is", "are"):
                break
            if form in ("trial", "study", "comparison", "design", "experiment"):
                return first, position + 1
    return None


def _either(scan: Scan, *cues: str) -> Span | None:
    return next((scan.cues[cue][0] for cue in cues if cue in scan.cues), None)


def _found(design: str, span: Span | bool | None) -> Found:
    return (design, span) if isinstance(span, tuple) else None
