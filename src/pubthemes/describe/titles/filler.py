"""Words that a researcher would leave out of a title."""

import re

from pubthemes.text.stopwords import GENERIC_WORDS, STOP_WORDS
from pubthemes.text.tokens import fold

Words = tuple[str, ...]


def folded(words: str) -> frozenset[str]:
    """The keys of a list of words."""
    return frozenset(map(fold, words.split()))


_EMPTY_OPENINGS = folded(
    """
    new novel newer recent current potential promising emerging effective efficient enhanced
    enhancing improved improving comparative randomized placebo prospective retrospective
    multicenter systematic comprehensive different future key possible based related associated
    induced mediated blind blinded crossover preliminary pilot successful unusual increased
    decreased reduced significant important normal healthy mild moderate patient a meta
    """
)
_EMPTY_ENDINGS = folded(
    """
    patient subject participant study trial review report effect efficacy effectiveness role use
    result evaluation comparison experience approach strategy advance application update
    perspective overview insight case group evidence finding investigator letter administration
    level potential progress volunteer option session meeting aspect consideration concentration
    value score scale baseline placebo blind change rationale design lesson survey note
    intolerant tolerant resistant dependent sensitive refractory
    """
)
_NAMED = folded("cost bystander abscopal warburg side adverse opioid drug substance action")
_VAGUE = folded(
    """
    therapy therapeutic treatment management disease disorder syndrome drug agent medication cell
    activity function mechanism response risk factor outcome safety tolerability system model human
    dose dosing dosage controlled meta cohort protocol medical medicine care health acute chronic
    severe combination combined single double test testing event action property profile challenge
    opportunity development practice target targeting targeted status symptom condition process
    pathway regimen technique feature prevention diagnosis unit component formation department
    society association committee international national college institute center product form
    consumption relief reaction complication survival progression free quality performance
    frequency incidence prevalence volume flow content expression induction inhibition inhibitor
    activation production synthesis defect abnormality deficiency phase monotherapy formulation
    tablet preparation infusion injection program project intervention morbidity mortality history
    world natural people person population adult life state source site body tissue material woman
    man male female working know open label arm workshop answer question structure illness
    collaboration detection determination prediction modulation regulation impairment involvement
    requirement intensity duration onset release recovery procedure service support tool index
    """
)
_VERBS = folded(
    """
    induces inhibits promotes suppresses enhances improves reduces prevents attenuates regulates
    predicts mediates modulates drives triggers sensitizes overcomes activates alleviates confers
    increases decreases affects causes provides produces lowers potentiates augments impairs
    """
)
_WEAK = _EMPTY_OPENINGS | _EMPTY_ENDINGS | _VAGUE | GENERIC_WORDS | STOP_WORDS
_SUBJECTS_AFTER_ALL = frozenset(
    tuple(map(fold, phrase.split()))
    for phrase in (
        "quality of life", "side effects", "adverse events", "drug development", "risk factors",
        "combination therapy", "targeted therapy", "cell therapy", "controlled release",
    )
)  # fmt: skip
_DOSE = re.compile(r"[\d.,]+(?:mg|g|ml|mcg|mug|gy|iu|h|hour|day|week|month|year)")


def is_small(word: str) -> bool:
    """True for punctuation and for a word that is never part of a term."""
    return not word or word == "a" or word in STOP_WORDS


def opens_emptily(words: Words) -> bool:
    """True for "novel agents", but not for "patient-controlled analgesia"."""
    return words[0] in _EMPTY_OPENINGS and words[:2] not in (
        ("patient", "controlled"), ("patient", "derived"), ("patient", "reported"),
        ("induced", "pluripotent"), ("mild", "cognitive"),
    )  # fmt: skip


def ends_emptily(words: Words) -> bool:
    """True for "hypertensive patients", but not for "side effects"."""
    return words[-1] in _EMPTY_ENDINGS and not (len(words) > 1 and words[-2] in _NAMED)


def has_filler(words: Words) -> bool:
    """True if a phrase opens or ends emptily, or gives a dose."""
    return opens_emptily(words) or ends_emptily(words) or any(map(_DOSE.fullmatch, words))


def is_vague(words: Words) -> bool:
    """True if a phrase would fit any medical paper: "drug therapy", "treatment outcome"."""
    return _WEAK.issuperset(words) and words not in _SUBJECTS_AFTER_ALL


def may_precede(word: str) -> bool:
    """True if a name can begin after this word."""
    return is_small(word) or word in _EMPTY_OPENINGS or word in _VERBS or word == "term"


def may_follow(word: str) -> bool:
    """True if a name can end before this word."""
    return is_small(word) or word in _VERBS or word.endswith("ed")
