"""Words as the matcher sees them: cut at every mark, and reduced to keys."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

from pubthemes.text.document import Document
from pubthemes.text.tokens import fold, memo

_MARK = re.compile(r"[^\w'’\u0300-\u036f]|_")

# Words that replace each other in the names of diseases and drugs; the first is their key.
_SAME = {
    fold(word): words.split()[0]
    for words in (
        "disease disorder", "tumor neoplasm neoplasia", "kidney renal", "liver hepatic",
        "heart cardiac", "lung pulmonary", "stomach gastric", "colon colonic", "ovary ovarian",
        "pancreas pancreatic", "prostate prostatic", "esophagus esophageal", "rectum rectal",
        "uterus uterine", "testis testicular", "skin cutaneous", "eye ocular", "artery arterial",
        "vein venous", "muscle muscular", "neurologic neurological", "hematologic hematological",
        "abnormality anomaly", "hereditary inherited", "agent drug medication",
        "abdomen abdominal", "intestine intestinal", "thorax thoracic", "larynx laryngeal",
        "retina retinal", "cornea corneal", "aorta aortic", "cerebellum cerebellar",
        "therapy treatment", "transplantation transplant", "2 ii", "3 iii", "4 iv", "1 i",
    )
    for word in words.split()
}  # fmt: skip


def parts(text: str) -> list[str]:
    """The text cut at every space and mark but the apostrophe.

    A hyphen then acts as a space, so that "COVID-19" and "COVID 19" are one name. Other punctuation
    stands beside a space, and leaves an empty word that no name can run across.
    """
    return _MARK.split(text)


@memo
def word_key(word: str) -> str:
    """The key that a word shares with its spellings and with the words that replace it."""
    bare = word.replace("’", "'").strip("'")
    key = fold(bare[:-2] if bare.endswith(("'s", "'S")) else bare)
    return _SAME.get(key, key)


def name_key(name: str) -> str:
    """The key that a name shares with its spellings: "Crohn's disease", "Crohn disorders"."""
    return " ".join(map(word_key, filter(None, parts(name))))


def key_set(words: str) -> frozenset[str]:
    """The keys of a list of words."""
    return frozenset(map(word_key, words.split()))


def is_acronym(name: str) -> bool:
    """Whether a name is short and mostly capitals, so that its letter case matters."""
    return " " not in name and len(name) <= 8 and 2 * sum(map(str.isupper, name)) > len(name)


def word_orders(key: str) -> Iterator[str]:
    """The other places that "type 2" can take in a name's key."""
    if found := re.fullmatch(r"(?:(.+) )?(type \w{1,3})(?: (.+))?", key):
        rest = " ".join(filter(None, (found[1], found[3])))
        if rest and not (found[1] and found[3]):
            # The last has the empty word that a comma leaves.
            yield from (f"{found[2]} {rest}", f"{rest} {found[2]}", f"{rest}  {found[2]}")


Span = tuple[int, int, str]
"""The positions of a mention's first and last word, and its concept's id."""


@memo
def _keys_and_steps(chunk: str) -> tuple[str | int, ...]:
    """For each part of a chunk: its key, then the distance to the start of the next."""
    if chunk.isalpha():
        return word_key(chunk), len(chunk) + 1
    return tuple([each for part in parts(chunk) for each in (word_key(part), len(part) + 1)])


class Passage:
    """A document's chunks in their `parts`, which the matcher calls words.

    An empty word follows the title and two pad the end, so looking to either side is safe.
    """

    __slots__ = ("_starts", "document", "keys", "text")

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text + "  "
        chunks = list(map(_keys_and_steps, document.chunks))
        chunks.insert(document.record.title.count(" ") + 1, ("", 0))
        flat: list[Any] = list(chain(chain.from_iterable(chunks), ("", 1, "", 1)))
        self.keys: list[str] = flat[::2]
        self._starts: list[int] = list(accumulate(flat[1::2], initial=0))

    def start(self, word: int) -> int:
        """The offset of a word's first character."""
        return self._starts[word]

    def end(self, word: int) -> int:
        """The offset just past a word."""
        return self._starts[word + 1] - 1

    def word(self, word: int) -> str:
        """A word as written."""
        return self.text[self._starts[word] : self._starts[word + 1] - 1].replace("’", "'")

    def mark_before(self, word: int) -> str:
        """The space or punctuation just before a word."""
        return self.text[self._starts[word] - 1] if word > 0 else ""

    def word_at(self, offset: int) -> int:
        """The position of the word that holds a character."""
        return bisect_right(self._starts, offset) - 1

    def key(self, first: int, last: int) -> str:
        """The key of the words from `first` to `last`."""
        return " ".join(self.keys[first : last + 1])
