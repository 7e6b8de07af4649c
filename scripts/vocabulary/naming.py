"""Turns catalogue headings into names as people write them."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+")
_TRAILING = re.compile(
    r"(?i)(type|group|class|stage|grade|with|without|due|of|in|\d+\w?$|[ivx]+$)\b"
)


def natural_order(heading: str) -> str:
    """ "Leukemia, Myeloid, Acute" is "Acute Myeloid Leukemia"; lists and formulas are kept."""
    head, *parts = heading.split(", ")
    if any(re.match(r"(and|or) ", part) for part in parts) or "(" in heading:
        return heading
    before = [part for part in reversed(parts) if not _TRAILING.match(part)]
    after = [part for part in parts if _TRAILING.match(part)]
    return " ".join([*before, head, *after])


class Namer:
    """Learns from running text which words are proper names, and so keep their capital."""

    def __init__(self, sentences: Iterable[str], labels: Iterable[str]) -> None:
        self.spellings: Counter[str] = Counter()
        for sentence in sentences:
            self.spellings.update(_WORD.findall(re.sub(r"(^|\. )\w+", "", sentence)))
        for label in labels:
            self.spellings.update(_WORD.findall(label))

    def is_ordinary(self, word: str) -> bool:
        return self.spellings[word.lower()] > 0

    def is_surname(self, word: str) -> bool:
        return self.spellings[word] > self.spellings[word.lower()]

    def name(self, heading: str, synonyms: Iterable[str]) -> str:
        """A MeSH heading in natural order and sentence case."""
        if ", " in heading and not re.search(r", .*\band\b", heading):
            words = sorted(_WORD.findall(heading.lower()))
            listed = [
                synonym
                for synonym in synonyms
                if "," not in synonym
                and sorted(_WORD.findall(synonym.lower())) == words
                and sorted(synonym.split()) == sorted(heading.replace(",", "").split())
            ]
            turned = natural_order(heading)
            heading = turned if turned in listed or not listed else listed[0]
        return capitalized(_WORD.sub(self._cased, heading))

    def _cased(self, found: re.Match[str]) -> str:
        word = found[0]
        if len(word) == 1 or not word.istitle():
            return word
        return word if self.is_surname(word) else word.lower()


def capitalized(name: str) -> str:
    """With a capital first letter, unless the first word has its own, as "mRNA" has."""
    first = re.match(r"\w*", name)[0]
    return name[0].upper() + name[1:] if first.islower() else name
