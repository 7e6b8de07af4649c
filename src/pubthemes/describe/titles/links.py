"""How the papers' own titles join two subjects."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles import filler
from pubthemes.describe.titles.evidence import Evidence, even_sample
from pubthemes.describe.titles.joints import PEOPLE, joint_in
from pubthemes.describe.titles.known import concept_of, is_kind_of, kind_of
from pubthemes.describe.titles.library import Library, headlines
from pubthemes.describe.titles.subjects import Subject

AND = " and "
MAX_WORDS = 8
_TITLES_READ = 24
_COMPOUND = 0.5
_WIDER = 1.2
_SETTINGS = PEOPLE | filler.folded("pregnancy childhood infant neonate elderly recipient")
_PERIODS: dict[tuple[str, ...], str] = {("during", "the"): " during the ", ("during",): " during "}


class Link(NamedTuple):
    """Two subjects in their usual order, and the text that goes between them."""

    first: Subject
    joint: str
    second: Subject

    @property
    def text(self) -> str:
        return f"{self.first.name.text}{self.joint}{self.second.name.text}"

    @property
    def kinds(self) -> tuple[str, str]:
        return kind_of(self.first.name.text), kind_of(self.second.name.text)


def listed(texts: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return f"{', '.join(texts[:-1])}{AND}{texts[-1]}" if len(texts) > 1 else texts[0]


def link(library: Library, evidence: Evidence, lead: Subject, other: Subject) -> Link:
    """The link that the titles with both subjects favour, or else the one that their kinds do."""
    papers = evidence.papers
    for first, second in (lead, other), (other, lead):
        compound = library.corpus.column.get(" ".join(first.name.words + second.name.words), -1)
        usual = evidence.reach[evidence.columns == compound].sum() >= _COMPOUND * max(
            lead.reach, other.reach
        )
        if usual and not first.name.text.endswith("s"):
            return Link(first, " ", second)
        if period := _as_period(library, papers, second):
            return Link(first, period, second)
    votes: Counter[Link] = Counter()
    both = papers[(lead.aboutness == 1) & (other.aboutness == 1)]
    for paper in even_sample(both, _TITLES_READ).tolist():
        title = library.title(paper)
        for sentence in [title] if title.tokens else headlines(library.records[paper]):
            for first, second in (lead, other), (other, lead):
                if joint := joint_in(sentence, first, second):
                    votes[Link(first, joint, second)] += 1
    for found, count in votes.most_common():
        if found.joint == AND and set(found.kinds) != {"treatment", "disease"}:
            break
        if _is_credible(found, count, len(both)):
            return found
    if lead.everywhere or other.everywhere:
        own, shared = (other, lead) if lead.everywhere else (lead, other)
        return _in_setting(own, shared)
    for member, family in (lead, other), (other, lead):
        if family.name.text.endswith("s") and is_kind_of(member.name.text, family.name.text):
            return Link(member, f"{AND}other ", family)
    is_wider = other.aboutness.mean() > _WIDER * lead.aboutness.mean()
    if is_wider and other.length >= min(lead.length, 2):
        return Link(other, AND, lead)
    return Link(lead, AND, other)


def _in_setting(own: Subject, shared: Subject) -> Link:
    """A disease that the whole search is about is a setting, and a symptom has one."""
    concept, kind = concept_of(shared.name.text), kind_of(own.name.text)
    if not concept or "disease" not in concept.kinds:
        return Link(own, AND, shared)
    if "symptom" not in concept.kinds:
        return Link(own, AND if kind == "disease" else " in ", shared)
    if kind == "disease":
        return Link(shared, " in ", own)
    return Link(own, " for " if kind else AND, shared)


def _as_period(library: Library, papers: np.ndarray, subject: Subject) -> str:
    """The joint for what the titles treat as a time, as in "during the COVID-19 pandemic"."""
    joints: Counter[str] = Counter()
    for paper in even_sample(papers[subject.aboutness == 1], _TITLES_READ).tolist():
        title = library.title(paper)
        if (at := title.find(subject.name.words)) is not None:
            before = title.word(at - 2), title.word(at - 1)
            joint = _PERIODS.get(before, _PERIODS.get(before[1:], ""))
            # The article of "during the COVID-19 pandemic" belongs to the pandemic.
            is_whole = filler.may_follow(title.word(at + len(subject.name.words)))
            joints[joint if is_whole else joint.replace("the ", "")] += 1
    joint = max(_PERIODS.values(), key=joints.__getitem__)
    return joint if joints.total() - joints[""] >= max(3, 0.25 * joints.total()) else ""


def _is_credible(found: Link, votes: int, papers: int) -> bool:
    joint, kinds = found.joint, found.kinds
    if joint == AND:
        return False
    if kinds == ("treatment", "disease") and joint in (" for ", " in ", " against "):
        return True
    if joint == " in " and (kinds[1] == "disease" or found.second.name.words[-1] in _SETTINGS):
        return votes > (kinds[0] == kinds[1] == "disease")
    share = 0.2 if joint in (" in ", " for ", " after ", " during ") else 0.4
    return votes >= max(2, share * min(papers, _TITLES_READ))
