"""From a term to the phrase that the papers use it in: "sickle cell" to "sickle cell disease"."""

from collections import Counter
from collections.abc import Sequence

from pubthemes.describe.titles import filler
from pubthemes.describe.titles.library import Use
from pubthemes.describe.titles.sentence import Sentence

MOST_WORDS = 7
JOINERS = frozenset({"and", "of"})
_PRIMES = frozenset("'’′")
LEAST_FREE = 0.2
"""A phrase that begins or ends a name in fewer of its uses than this is a fragment."""
_USUAL, _COMMON = 0.65, 0.5
_UNDECIDED = JOINERS | {"or", "versus", "vs"}


def completed(uses: list[Use]) -> list[Use]:
    """The uses of the longest phrase round a term that most of its uses share."""
    while longer := _grown(uses, 1) or _grown(uses, -1):
        uses = longer
    return uses


def opens(uses: Sequence[Use]) -> float:
    """The share of uses in which a name could start where the phrase does."""
    free = sum(
        filler.may_precede(sentence.word(start - 1)) and not sentence.splits_token(start)
        for sentence, start, _ in uses
    )
    return free / len(uses)


def closes(uses: Sequence[Use]) -> float:
    """The same for its end. An adjective can stand before "and" too, so that counts little."""
    open_ended = (use for use in uses if not use.sentence.splits_token(use.stop))
    after = [s.word(stop) for s, _, stop in open_ended if not _is_letter_a(s, stop)]
    free = sum(0.3 if word in _UNDECIDED else filler.may_follow(word) for word in after)
    return free / len(uses)


def _grown(uses: Sequence[Use], step: int) -> list[Use]:
    """The uses with the word that most of them have next, on the left (-1) or the right (1)."""
    additions = [_addition(use, step) for use in uses]
    if not any(additions) or len(uses[0].words) > MOST_WORDS:
        return []
    ((added, count),) = Counter(filter(None, additions)).most_common(1)
    must_grow = step > 0 and closes(uses) < LEAST_FREE
    if count < max(1 + 2 * len(added), (_COMMON if must_grow else _USUAL) * len(uses)):
        return []
    if added[0] == "of" and filler.is_vague(added[1:]) and not filler.is_vague(uses[0].words):
        return []  # "treatment of", but not "quality of life"
    left, right = (0, len(added)) if step > 0 else (len(added), 0)
    longer = [
        Use(sentence, start - left, stop + right)
        for (sentence, start, stop), addition in zip(uses, additions, strict=True)
        if addition == added
    ]
    sentence, start, stop = longer[0]
    is_empty = filler.ends_emptily if step > 0 else filler.opens_emptily
    unfinished = sentence.splits_token(stop if step > 0 else start)
    return [] if is_empty(longer[0].words) and not unfinished else longer


def _addition(use: Use, step: int) -> tuple[str, ...]:
    """The next word, or the next two as in "head and" and "of life"."""
    sentence, at = use.sentence, use.stop if step > 0 else use.start - 1
    word, beyond = sentence.word(at), sentence.word(at + step)
    if word in JOINERS and not filler.is_small(beyond):
        return word, beyond
    if step > 0 and _is_letter_a(sentence, at):
        return (word,)
    is_part_of_formula = word.isdigit() and not _PRIMES.isdisjoint(sentence.tokens)
    return () if filler.is_small(word) or is_part_of_formula else (word,)


def _is_letter_a(sentence: Sentence, at: int) -> bool:
    """True for the letter of "vitamin A", and false for the article."""
    return sentence.word(at) == "a" and sentence.tokens[sentence.token_of[at]] == "A"
