"""How the papers' own titles join two subjects."""

from collections import Counter
from itertools import islice

from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.titles.parse import ARTICLES
from pubthemes.titles.subjects import Subject

_TITLES_READ = 20
_LONGEST_GAP = 7
_PLAIN = {
    "in": "in", "among": "in", "for": "for", "of": "of", "after": "after", "following": "after",
    "during": "during", "against": "against", "with": "with",
}  # fmt: skip
_PEOPLE = frozenset({"patient", "subject", "adult", "child", "people", "person", "man", "woman"})
_PURPOSES = frozenset(
    {"treatment", "management", "therapy", "prevention", "prophylaxis", "relief", "control"}
)


def link(lead: Subject, other: Subject) -> tuple[Subject, str, Subject]:
    """The two subjects in their usual order, with the word between them."""
    votes: Counter[tuple[bool, str]] = Counter()
    both = lead.members[(lead.aboutness > 0.99) & (other.aboutness > 0.99)].tolist()
    sentences = (sentence for paper in both for sentence in lead.library.headlines(paper))
    for sentence in islice(sentences, _TITLES_READ):
        one, two = sentence.find(lead.key), sentence.find(other.key)
        if one and two:
            gap = sentence.keys[min(one.stop, two.stop) : max(one.start, two.start)]
            if word := linking_word(gap):
                votes[one.start < two.start, word] += 1
    lead_first, word = max(votes, key=votes.__getitem__, default=(True, "and"))
    return (lead, word, other) if lead_first or word == "and" else (other, word, lead)


def linking_word(gap: tuple[str, ...]) -> str | None:
    """One word for the keys between two subjects: "in the treatment of" gives "for"."""
    if len(gap) > _LONGEST_GAP or "" in gap:
        return None
    words = [key for key in gap if key not in ARTICLES]
    small = [at for at, key in enumerate(words) if key in STOP_WORDS]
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
