"""The names of trials and institutions, which make sense only in full."""

from collections import Counter
from collections.abc import Sequence

from pubthemes.describe.titles.library import Use

_INNER_WORDS = frozenset({"of", "in", "the", "for", "and", "to", "with", "on"})
_STUDIES = ("trial", "study")
_LEAST_STUDY_SHARE = 0.25


def in_full(uses: Sequence[Use]) -> list[Use]:
    """The commonest run of capitalised words round the uses, wherever it occurs."""
    runs = [_run(use) for use in uses]
    counts = Counter(run.words for run in runs)
    return [run for run in runs if run.words == counts.most_common(1)[0][0]]


def study_word(uses: Sequence[Use], long_form: str = "") -> str:
    """The word that makes a name that of a study, as in "ALLHAT trial"; empty if there is none."""
    after = (use.sentence.word(use.stop) for use in uses)
    counts = Counter(word for word in after if word in _STUDIES)
    if counts.total() >= max(2, _LEAST_STUDY_SHARE * len(uses)):
        return counts.most_common(1)[0][0]
    return next((word for word in _STUDIES if word in long_form.split()), "")


def _run(use: Use) -> Use:
    tokens, token_of = use.sentence.tokens, use.sentence.token_of
    first, last = _edge(tokens, use.tokens[0], -1), _edge(tokens, use.tokens[-1], 1)
    return Use(use.sentence, token_of.index(first), token_of.index(last) + token_of.count(last))


def _edge(tokens: Sequence[str], edge: int, step: int) -> int:
    at = edge + step
    while 0 <= at < len(tokens):
        if tokens[at].lower() not in _INNER_WORDS:
            opens_sentence = at > 0 and tokens[at - 1] in ".:"
            if not tokens[at][0].isupper() or opens_sentence:
                break
            edge = at
        at += step
    return edge
