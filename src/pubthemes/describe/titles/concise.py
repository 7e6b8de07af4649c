"""The default title: a theme's main subject, and one or two more where they say more."""

from collections.abc import Iterator
from itertools import chain, islice, permutations

import numpy as np

from pubthemes.describe.titles import covers
from pubthemes.describe.titles.known import concept_of, is_kind_of
from pubthemes.describe.titles.links import AND, MAX_WORDS, Link, link, listed
from pubthemes.describe.titles.subjects import Subject, Subjects

_MIXED, _BROAD = 0.3, 0.5
"""A theme whose best subject is in few of its papers needs a broader one, or else a list."""
_PARTNER_SCORE = (0.28, 0.35, 0.42)
"""The least share of the lead's score, by the lead's words: a fuller lead needs less help."""
_PARTNER_REACH, _MOST, _MOST_ABOUT = 0.28, 0.55, 0.42
_FULLER = 0.7
_DISTINCT, _APART, _EASED = 0.5, 0.7, 0.7
_LINKS_TRIED = 3
_PREPOSITION_BONUS = 1.4
_THIRD_SCORE, _WORDS_OF_THREE = 0.45, 5
_SETTING_SCORE, _SETTING_PRECISION = 0.07, 0.4


def wordings(subjects: Subjects) -> Iterator[tuple[str, Subject]]:
    """The titles that a theme could have, best first, each with its main subject."""
    leads = subjects.ranked(subjects.evidence.f1)
    for best in leads:
        if not best.everywhere:
            break
        yield from _led_by(subjects, best)
    else:
        return
    first = [best]
    if best.reach < (_MIXED if best.stands_alone else _BROAD):
        evidence = subjects.evidence
        broad = evidence.f1 * (evidence.reach >= _BROAD) * ~evidence.everywhere
        others = subjects.ranked(broad, least=_BROAD * best.score, beside=[])
        if better := next((s for s in others if s.stands_alone and not s.everywhere), None):
            first.insert(0, better)
        else:
            yield from covers.of_papers(subjects)
    for lead in chain(_fuller(subjects, first[0]), first, leads):
        yield from _led_by(subjects, lead)


def _fuller(subjects: Subjects, lead: Subject) -> Iterator[Subject]:
    """Names that hold the best one and fit nearly as well: "dobutamine stress echocardiography"."""
    usual = subjects.evidence.reach >= max(_FULLER * lead.reach, _BROAD)
    for other in islice(subjects.ranked(subjects.evidence.f1 * usual, _FULLER * lead.score), 4):
        if set(other.name.words) > set(lead.name.words) and other.name.fitness > _FULLER:
            yield other


def _led_by(subjects: Subjects, lead: Subject) -> Iterator[tuple[str, Subject]]:
    evidence = subjects.evidence
    least = lead.score * _PARTNER_SCORE[min(lead.length, 3) - 1]
    # A lead that is mostly found in other themes needs what sets this one apart, if rarer.
    apart = (evidence.precision >= _APART) & (lead.precision < _DISTINCT)
    ease = np.where(apart, _EASED, 1)
    merits = evidence.f1 / ease * (evidence.reach >= ease * _PARTNER_REACH)
    links = _links(subjects, lead, merits, least)
    for second in links:
        for third in links:
            if text := _three(lead, second, third, links):
                yield text, lead
        yield links[second].text, lead
    if lead.length > 1 and not lead.everywhere:
        yield lead.name.text, lead
    elif lead.reach < _BROAD:
        yield from covers.of_papers(subjects)
    # What the papers have in common gives a bare word its setting, however usual in the search.
    common = evidence.shares(lead.aboutness) * evidence.precision**_SETTING_PRECISION
    common *= evidence.reach >= _PARTNER_REACH
    for found in _links(subjects, lead, common, _SETTING_SCORE).values():
        yield found.text, lead
    if not lead.everywhere:
        yield lead.name.text, lead


def _links(
    subjects: Subjects, lead: Subject, merits: np.ndarray, least: float
) -> dict[Subject, Link]:
    """The lead's best partners, in order, and how each is joined to it."""
    evidence = subjects.evidence
    ranked = subjects.ranked(merits * ~(evidence.everywhere & lead.everywhere), least, [lead])
    partners = (
        other
        for other in ranked
        if other.stands_alone
        and lead.length + other.length < MAX_WORDS
        and not (other.everywhere and lead.everywhere)
    )
    links = {
        other: link(subjects.library, evidence, lead, other)
        for other in islice(partners, _LINKS_TRIED)
    }
    order = sorted(
        links, key=lambda s: -s.score * (1 if AND in links[s].joint else _PREPOSITION_BONUS)
    )
    return {other: links[other] for other in order if _reads_true(links[other], other)}


def _reads_true(found: Link, partner: Subject) -> bool:
    """A preposition narrows the title, so the partner must then be in most of the papers."""
    is_usual = partner.reach >= _MOST and partner.aboutness.mean() >= _MOST_ABOUT
    if AND not in found.joint and not is_usual:
        return False
    fits = found.text.count(" ") < MAX_WORDS
    return fits and found.text.count(AND) < 2 and found.text.count(" of ") < 2


def _three(lead: Subject, second: Subject, third: Subject, links: dict[Subject, Link]) -> str:
    """A title of three short subjects, as in "timolol in glaucoma and ocular hypertension"."""
    texts = [subject.name.text for subject in (lead, second, third)]
    one, two = links[second], links[third]
    if (
        second.roots & third.roots
        or any(is_kind_of(one, other) for one, other in permutations(texts, 2))
        or not (third.length > 1 or concept_of(third.name.text))
        or third.score < _THIRD_SCORE * lead.score
        or lead.length + second.length > 3
        or lead.length + second.length + third.length > _WORDS_OF_THREE
        or one.joint != two.joint
        or any(AND in text for text in texts)
    ):
        return ""
    if one.joint == AND:
        return "" if second.everywhere or third.everywhere else listed(texts)
    if one.joint.strip().isalpha() and (one.first is lead) == (two.first is lead):
        return f"{one.text}{AND}{texts[2]}" if one.first is lead else f"{texts[1]}{AND}{two.text}"
    return ""
