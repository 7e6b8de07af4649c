"""How the papers' own titles join two subjects."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pubthemes.titles import filler
from pubthemes.titles.evidence import Evidence, even_sample
from pubthemes.titles.known import kind_of
from pubthemes.titles.library import Library, headlines
from pubthemes.titles.parse import ARTICLES
from pubthemes.titles.sentence import Sentence
from pubthemes.titles.subjects import Subject

AND = " and "
MAX_WORDS = 8
_TITLES_READ = 24
_LONGEST_GAP = 8
_COMPOUND = 0.5
_PLAIN = {
    "in": "in", "among": "in", "for": "for", "after": "after", "following": "after",
    "during": "during", "against": "against", "of": "of",
}  # fmt: skip
_PEOPLE = filler.folded("patient subject adult child people person man woman")
_SETTINGS = _PEOPLE | filler.folded("pregnancy childhood infant neonate elderly recipient")
_PURPOSES = filler.folded("treatment management therapy prevention prophylaxis relief control")
_PERIODS: dict[tuple[str, ...], str] = {("during", "the"): " during the ", ("during",): " during "}
_CAUSES = frozenset({"induced", "associated", "related"})
_HARMS = _CAUSES | filler.folded("risk adverse caused due after following secondary")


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
    """The link that the titles with both subjects favour, or else "and"."""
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
                if joint := _joint(sentence, first, second):
                    votes[Link(first, joint, second)] += 1
    for found, count in votes.most_common():
        if found.joint == AND and set(found.kinds) != {"treatment", "disease"}:
            break
        if _is_credible(found, count, len(both)):
            return found
    return Link(other, AND, lead) if lead.everywhere else Link(lead, AND, other)


def _as_period(library: Library, papers: np.ndarray, subject: Subject) -> str:
    """The joint for what the titles treat as a time, as in "during the COVID-19 pandemic"."""
    joints: Counter[str] = Counter()
    for paper in even_sample(papers[subject.aboutness == 1], _TITLES_READ).tolist():
        title = library.title(paper)
        if (at := title.find(subject.name.words)) is not None:
            before = title.word(at - 2), title.word(at - 1)
            is_whole = filler.may_follow(title.word(at + len(subject.name.words)))
            joints[_PERIODS.get(before, _PERIODS.get(before[1:], "")) if is_whole else ""] += 1
    joint = max(_PERIODS.values(), key=joints.__getitem__)
    return joint if joints[joint] >= max(3, 0.4 * joints.total()) else ""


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


def _joint(sentence: Sentence, first: Subject, second: Subject) -> str | None:
    one, two = sentence.find(first.name.words), sentence.find(second.name.words)
    if one is None or two is None or (end := one + len(first.name.words)) > two:
        return None
    if not filler.may_follow(sentence.word(two + len(second.name.words))):
        return None
    gap = sentence.words[end:two]
    if not gap:
        return " " if not first.name.text.endswith("s") else None
    if len(gap) == 1 and gap[0] in _CAUSES:
        return f"-{gap[0]} "
    word = linking_word(gap)
    if not word and (kind_of(first.name.text), kind_of(second.name.text)) == (
        "treatment",
        "disease",
    ):
        # "Ketoprofen and placebo in the relief of pain" still sets the drug in the disease.
        word = next(
            (w for w in gap if w in ("in", "for") and _HARMS.isdisjoint(sentence.words)), None
        )
    if word == "in" and second.name.words == ("pain",):
        word = "for"  # "In pain" is said of patients.
    return word and f" {word} "


def linking_word(gap: tuple[str, ...]) -> str | None:
    """One word for the words between two subjects: "in the treatment of" gives "for"."""
    if len(gap) > _LONGEST_GAP or "" in gap:
        return None
    words = [word for word in gap if word not in ARTICLES]
    if words and words[0] in _PURPOSES:  # "baclofen therapy for", "baclofen treatment of"
        words = ["for", *words[2:]] if words[1:2] == ["of"] else words[1:]
    small = [at for at, word in enumerate(words) if filler.is_small(word)]
    if not small or small[0] > 0:
        return None
    match [words[at] for at in small]:
        case ["and" | "or" | "versus" | "vs"]:
            return "and"
        case [preposition]:
            return _PLAIN.get(preposition)
        case ["in" | "for" | "among", "with"] if words[small[1] - 1] in _PEOPLE:
            return _PLAIN[words[0]]
        case ["in" | "for", "of"] if words[small[1] - 1] in _PURPOSES:
            return "for"
    return None
