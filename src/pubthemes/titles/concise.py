"""The default title: a theme's main subject, and one or two more where they say more."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from pubthemes.titles import covers
from pubthemes.titles.links import AND, MAX_WORDS, Link, link, listed
from pubthemes.titles.subjects import Subject, Subjects

_MIXED, _BROAD = 0.3, 0.5
"""A theme whose best subject is in few of its papers needs a broader one, or else a list."""
_PARTNER_SCORE = (0.28, 0.35, 0.42)
"""The least share of the lead's score, by the lead's words: a fuller lead needs less help."""
_PARTNER_REACH, _MOST, _MOST_ABOUT = 0.28, 0.55, 0.42
_FULLER = 0.7
_WEAK = 0.7
_LINKS_TRIED = 3
_PREPOSITION_BONUS = 1.4
_THIRD_SCORE, _WORDS_OF_THREE = 0.45, 5
_SETTING_SCORE, _SETTING_PRECISION = 0.07, 0.4


def wordings(subjects: Subjects) -> Iterator[tuple[str, Subject]]:
    """The titles that a theme could have, best first, each with its main subject."""
    leads = subjects.ranked(subjects.evidence.f1)
    first = list(islice(leads, 1))
    if first and first[0].reach < _MIXED:
        evidence = subjects.evidence
        broad = evidence.f1 * (evidence.reach >= _BROAD) * ~evidence.everywhere
        others = subjects.ranked(broad, least=_BROAD * first[0].score, beside=[])
        if better := next((lead for lead in others if lead.stands_alone), None):
            first.insert(0, better)
        else:
            yield from covers.of_papers(subjects)
    for lead in chain(_fuller(subjects, first), first, leads):
        yield from ((text, lead) for text in _led_by(subjects, lead))


def _fuller(subjects: Subjects, first: list[Subject]) -> Iterator[Subject]:
    """Names that hold the best one and fit nearly as well: "dobutamine stress echocardiography"."""
    for lead in first[:1]:
        usual = subjects.evidence.reach >= max(_FULLER * lead.reach, _BROAD)
        for other in islice(subjects.ranked(subjects.evidence.f1 * usual, _FULLER * lead.score), 4):
            if set(other.name.words) > set(lead.name.words) and other.name.fitness > _FULLER:
                yield other


def _led_by(subjects: Subjects, lead: Subject) -> Iterator[str]:
    evidence = subjects.evidence
    least = lead.score * _PARTNER_SCORE[min(lead.length, 3) - 1]
    links = _links(subjects, lead, evidence.f1, least)
    for second in links:
        for third in links:
            if text := _three(lead, second, third, links):
                yield text
        yield links[second].text
    if lead.length > 1 and not lead.everywhere:
        yield lead.name.text
    # What the papers have in common gives a bare word its setting, however usual in the search.
    common = evidence.shares(lead.aboutness) * evidence.precision**_SETTING_PRECISION
    for found in _links(subjects, lead, common, _SETTING_SCORE).values():
        yield found.text
    if lead.length == 1:
        weaker = _links(subjects, lead, evidence.f1, _WEAK * least, _WEAK * _PARTNER_REACH)
        yield from (found.text for found in weaker.values())
    if not lead.everywhere:
        yield lead.name.text


def _links(
    subjects: Subjects,
    lead: Subject,
    merits: np.ndarray,
    least: float,
    reach: float = _PARTNER_REACH,
) -> dict[Subject, Link]:
    """The lead's best partners, in order, and how each is joined to it."""
    evidence = subjects.evidence
    may_pair = (evidence.reach >= reach) & ~(evidence.everywhere & lead.everywhere)
    ranked = subjects.ranked(merits * may_pair, least, beside=[lead])
    partners = (
        other for other in ranked if other.stands_alone and lead.length + other.length < MAX_WORDS
    )
    links = {
        other: link(subjects.library, evidence, lead, other)
        for other in islice(partners, _LINKS_TRIED)
    }
    order = sorted(
        links, key=lambda s: -s.score * (1 if links[s].joint == AND else _PREPOSITION_BONUS)
    )
    return {other: links[other] for other in order if _reads_true(links[other], other)}


def _reads_true(found: Link, partner: Subject) -> bool:
    """A preposition narrows the title, so the partner must then be in most of the papers."""
    is_usual = partner.reach >= _MOST and partner.aboutness.mean() >= _MOST_ABOUT
    if found.joint != AND and not is_usual:
        return False
    fits = found.text.count(" ") < MAX_WORDS
    return fits and found.text.count(AND) < 2 and found.text.count(" of ") < 2


def _three(lead: Subject, second: Subject, third: Subject, links: dict[Subject, Link]) -> str:
    """A title of three short subjects, as in "timolol in glaucoma and ocular hypertension"."""
    texts = [subject.name.text for subject in (lead, second, third)]
    one, two = links[second], links[third]
    if (
        second.roots & third.roots
        or third.score < _THIRD_SCORE * lead.score
        or lead.length + second.length > 3
        or lead.length + second.length + third.length > _WORDS_OF_THREE
        or one.joint != two.joint
        or any(AND in text for text in texts)
    ):
        return ""
    if one.joint == AND:
        return listed(texts)
    if one.joint.strip().isalpha() and (one.first is lead) == (two.first is lead):
        return f"{one.text}{AND}{texts[2]}" if one.first is lead else f"{texts[1]}{AND}{two.text}"
    return ""
