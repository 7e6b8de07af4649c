"""The word by which one sentence joins two subjects."""

from pubthemes.describe.titles import filler
from pubthemes.describe.titles.known import kind_of
from pubthemes.describe.titles.parse import ARTICLES
from pubthemes.describe.titles.sentence import Sentence
from pubthemes.describe.titles.subjects import Subject

_PLAIN = {
    "in": "in", "among": "in", "for": "for", "after": "after", "following": "after",
    "during": "during", "against": "against", "of": "of",
}  # fmt: skip
_LONGEST_GAP = 8
PEOPLE = filler.folded("patient subject adult child people person man woman")
_PURPOSES = filler.folded("treatment management therapy prevention prophylaxis relief control")
_CAUSES = frozenset({"induced", "associated", "related"})
_HARMS = _CAUSES | filler.folded("risk adverse caused due after following secondary")


def joint_in(sentence: Sentence, first: Subject, second: Subject) -> str | None:
    """The text to put between two subjects, if the sentence has them in this order."""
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
    word = _linking_word(gap)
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


def _linking_word(gap: tuple[str, ...]) -> str | None:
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
        case ["in" | "for" | "among", "with"] if words[small[1] - 1] in PEOPLE:
            return _PLAIN[words[0]]
        case ["in" | "for", "of"] if words[small[1] - 1] in _PURPOSES:
            return "for"
    return None
