"""Words that a researcher would leave out of a title."""

from pubthemes.text.stopwords import GENERIC_WORDS, STOP_WORDS
from pubthemes.text.tokens import fold


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


_EMPTY_OPENINGS = _folded(
    """
    new novel recent current potential promising emerging effective efficient enhanced enhancing
    improved improving comparative randomized double placebo prospective retrospective multicenter
    systematic comprehensive different future key possible based related associated induced
    mediated
    """
)
_EMPTY_ENDINGS = _folded(
    """
    patient subject participant study trial review report effect efficacy effectiveness role use
    result evaluation comparison experience approach strategy advance application update
    perspective overview insight case group evidence finding investigator letter administration
    level potential progress
    """
)
_EMPTY_UNLESS_NAMED = _folded("cost bystander abscopal warburg side adverse opioid drug substance")
_VAGUE = _folded(
    """
    therapy therapeutic treatment management disease disorder syndrome drug agent medication cell
    activity function mechanism response risk factor outcome safety tolerability system model human
    dose dosing dosage blind crossover controlled meta cohort protocol medical medicine care health
    acute chronic severe mild moderate combination combined single test testing event action
    property profile challenge opportunity development practice target targeting targeted normal
    status symptom condition process pathway regimen technique feature prevention
    """
)
_VERBS = _folded(
    """
    induces inhibits promotes suppresses enhances improves reduces prevents attenuates regulates
    predicts mediates modulates drives triggers sensitizes overcomes activates alleviates confers
    """
)
_WEAK = _EMPTY_OPENINGS | _EMPTY_ENDINGS | _VAGUE | GENERIC_WORDS | STOP_WORDS
_BOUNDARIES = _WEAK | _VERBS | {"", "a"}


def has_filler(term: str) -> bool:
    """True for "novel agents", "hypertensive patients" and "20 mg", but not for "side effects"."""
    words = term.split()
    named = len(words) > 1 and words[-2] in _EMPTY_UNLESS_NAMED
    return (
        words[0] in _EMPTY_OPENINGS
        or (words[-1] in _EMPTY_ENDINGS and not named)
        or any(word[0].isdigit() and word.endswith(("mg", "ml", "mcg", "gy")) for word in words)
    )


def is_vague(term: str) -> bool:
    """True if the term would fit any medical paper: "drug therapy", "risk factors"."""
    return _WEAK.issuperset(term.split())


def may_border_a_subject(key: str) -> bool:
    """True for punctuation, and for a word that is no part of the name beside it."""
    return key in _BOUNDARIES or key.rpartition(" ")[2] in _EMPTY_OPENINGS | {"blind", "term"}
