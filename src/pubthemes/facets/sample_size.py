"""How many people, or animals, a study had."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from pubthemes.facets.numbers import NUMBER_FORMS, number_at
from pubthemes.facets.scan import Scan, Span, word_list
from pubthemes.facets.study import Value
from pubthemes.facets.words import NUMBER, with_forms

_MOST_MODIFIERS = 6
"""Words between a number and its noun, as in "97 node-negative early breast cancer patients"."""
_UNSIZED = ("review", "case report", "in vitro study", "other")
"""The numbers in such papers are those of other studies."""
_LARGEST_RATIO = 10
"""Groups that differ more in size are of different things, as 16 doctors and 523 patients are."""
_MOST_COUNTS = 30
"""Each is weighed against all the others, and the sample comes early."""
_FEW = 5
"""A smaller number is of the staff or of those with a side effect, unless the text says more."""
_SHARE = ["(", NUMBER, "%", ")"]
_STOPS = with_forms(lambda: (".",))
_NEAR = 8
"""How many words away a verb such as "enrolled" may stand."""


class Count(NamedTuple):
    """A number of subjects that the text states."""

    number: int
    first: int
    end: int
    is_part: bool
    """It stands in brackets or in a list, as the size of one arm does."""


def read_sample_size(scan: Scan, design: str) -> tuple[Value, ...]:
    """The number of subjects who were enrolled; nothing unless the text is clear about it.

    Where only the arms are counted, they are added up.
    """
    if design in _UNSIZED:
        return ()
    if design == "animal study":  # Its "n = 6" is nearly always one group of several.
        counts = list(_before_nouns(scan, "animals"))
    else:
        nouns = ("people",) if design == "systematic review" else ("people", "enrolled")
        counts = [*_before_nouns(scan, *nouns), *_after_n(scan, design == "systematic review")]
    counts = sorted(counts, key=lambda count: count.first)[:_MOST_COUNTS]
    counts = sorted([*counts, *_second_arms(scan, counts)], key=lambda count: count.first)
    if not counts:
        return ()
    totals = [total for total in _totals(scan, counts) if total.number > 1]
    scores = [_score(scan, total, counts) for total in totals]
    if not totals or max(scores) < 0:
        return ()
    best = totals[scores.index(max(scores))]
    return (scan.value(str(best.number), (best.first, best.end)),)


def _before_nouns(scan: Scan, *cues: str) -> Iterator[Count]:
    """Counts such as "45 healthy adults", and such as "45 were enrolled" that leave it unsaid."""
    forms, taken = scan.forms, -1
    for noun, end in sorted(span for cue in cues for span in scan.cues.get(cue, ())):
        position = _number_before(forms, noun, taken)
        if position is not None and forms[position - 1] not in word_list("label"):
            number, first, after = number_at(scan, position)
            # "82 (4%) patients" and "82 patients (4%)" are a part of the sample.
            is_share = _SHARE in (forms[after : after + 4], forms[end : end + 4])
            if (
                number
                and forms[after] != ","
                and not is_share
                and not _is_no_count(scan, number, first, end)
            ):
                yield Count(number, first, end, forms[first - 1] == "(")
        taken = end - 1


def _number_before(forms: list[str], noun: int, taken: int) -> int | None:
    """The position of the number that opens a noun's phrase, which begins after `taken`."""
    breaks, position = word_list("ends a noun phrase"), noun - 1
    for _ in range(_MOST_MODIFIERS + 1):
        if position > taken and forms[position] == ")":  # "45 lung cancer (LC) patients".
            while position > taken and forms[position + 1] != "(":
                position -= 1
        if position <= taken or forms[position] in breaks:
            break
        if forms[position] in NUMBER_FORMS:
            return position
        position -= 1
    return None


def _is_no_count(scan: Scan, number: int, first: int, end: int) -> bool:
    before, after = scan.forms[first - 1] if first else "", scan.forms[end : end + 1]
    is_year = 1900 < number < 2100 and before in ("in", "and", "to", "since", "during", "until")
    if is_year and "," not in scan.word(first) and after != ["with"]:
        return True
    return before in word_list("inexact") or after in (["years"], ["year"], ["per"])


def _after_n(scan: Scan, is_review: bool) -> Iterator[Count]:
    """Counts such as "n = 45". In a review that is of studies, unless people stand beside it."""
    people = {place for span in scan.cues.get("people", ()) for place in span}
    for first, end in scan.cues.get("count", ()):
        if is_review and not people.intersection((first - 1, end + 1)):
            continue
        if word_list("no subjects").intersection(scan.forms[max(first - 2, 0) : end + 2]):
            continue
        if end < len(scan.forms) and scan.forms[end] in NUMBER_FORMS:
            number, _, end = number_at(scan, end)
            if number:
                yield Count(
                    number, first, end, scan.forms[first] == "n" and scan.forms[first - 1] != "of"
                )


def _second_arms(scan: Scan, counts: list[Count]) -> Iterator[Count]:
    """The 52 of "we assigned 50 patients to surgery and 52 to rest", which has no noun."""
    for count in counts:
        rest = _same_sentence(scan.forms[count.end : count.end + 4 * _NEAR])
        arms = [n for n, pair in enumerate(pairwise(rest)) if pair == (NUMBER, "to")]
        if count.is_part or not arms or rest[arms[0] - 1 : arms[0]] != ["and"]:
            continue
        is_range = rest[arms[0] + 2 : arms[0] + 3] == [NUMBER]
        is_next = not any(count.first < other.first <= count.end + arms[0] for other in counts)
        if "to" in rest[: arms[0]] and is_next and not is_range:
            number, first, end = number_at(scan, count.end + arms[0])
            if number:
                yield Count(number, first, end, False)


def _totals(scan: Scan, counts: list[Count]) -> Iterator[Count]:
    """What each sentence gives as the whole sample: one of its counts, or the sum of its groups."""
    forms = scan.forms
    stops = scan.document.share_of(_STOPS)
    for _, group in groupby(counts, lambda count: bisect_left(stops, count.first)):
        own = list(group)
        own = [c for n, c in enumerate(own) if not n or c.first >= own[n - 1].end - 1]
        lead, parts = own[0], [own[0]]
        for count in own[1:]:
            between = forms[parts[-1].end : count.first]
            is_alike = (
                lead.is_part or 1 / _LARGEST_RATIO < count.number / lead.number < _LARGEST_RATIO
            )
            if is_alike and count.is_part == lead.is_part and _are_listed(between, lead.is_part):
                parts.append(count)
        rest = [count.number for count in own[1:]]
        is_whole = lead.number in (sum(rest), sum(rest[:2])) and len(rest) > 1
        if len(parts) > 1 and not is_whole:
            yield Count(sum(part.number for part in parts), lead.first, parts[-1].end, lead.is_part)
        else:
            yield lead
            yield from (count for count in own[1:] if not count.is_part)


def _are_listed(between: list[str], in_brackets: bool) -> bool:
    """Whether the words between two counts make them separate groups of one sample."""
    if in_brackets:
        return not word_list("subset").intersection(between)
    if "(" in between and ")" not in between:
        return False
    joined = between[-1:] == ["and"] or between[-2:] == ["compared", "with"] or between == [","]
    return joined and not (word_list("subset") | word_list("verb")).intersection(between)


def _score(scan: Scan, total: Count, counts: list[Count]) -> float:
    """Enrolment counts for a number, and so do arms that add up to it. The first wins a tie."""
    before = _same_sentence(scan.forms[max(total.first - _NEAR, 0) : total.first][::-1])
    after = _same_sentence(scan.forms[total.end : total.end + 4 * _NEAR])
    later = [count.number for count in counts if count.first >= total.end]
    enrolment = word_list("enrolment")
    score = 0.0
    if enrolment.intersection(before) or enrolment.intersection(after):
        score += 2
    if any(sum(later[start:end]) == total.number for start, end in _runs(len(later))):
        score += 2
    own = scan.forms[total.first : min(total.end, total.first + _MOST_MODIFIERS)]
    if word_list("not enrolled").intersection(before[:5] + own + after[:3]):
        score -= 3
    if total.first < scan.title_end:
        score += 2
    if total.number < _FEW:
        score -= 1
    largest = max(count.number for count in counts)
    if total.number < largest / 2:
        score -= 2.5
    if word_list("subset").intersection(before[:3]) or _is_one_arm(before, after):
        score -= 1.5
    return score


def _is_one_arm(before: list[str], after: list[str]) -> bool:
    near = before[:4] if "," not in before[:4] else before[: before.index(",")]
    return bool({"group", "arm", "each"}.intersection(near + after[:3]))


def _runs(length: int) -> Iterator[Span]:
    return (
        (start, start + n)
        for start in range(min(length, 3))
        for n in (2, 3, 4)
        if start + n <= length
    )


def _same_sentence(forms: list[str]) -> list[str]:
    return forms[: forms.index(".")] if "." in forms else forms
