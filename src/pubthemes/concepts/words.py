"""Words as the matcher sees them: cut at every mark, and reduced to keys."""

import re
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from pubthemes.text.batch import Batch, Tokens
from pubthemes.text.document import Document
from pubthemes.text.tokens import fold, memo, parts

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


@memo
def word_key(word: str) -> str:
    """The key that a word shares with its spellings and with the words that replace it."""
    bare = word.strip("'")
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


class Passage:
    """A document's `parts`, which the matcher calls words, with their keys.

    An empty word follows the title and two pad the end, so looking to either side is safe.
    """

    __slots__ = ("_numbers", "_starts", "_strings", "document", "keys", "text")

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text + "  "
        tokens = document.batch.once(padded_parts)
        own = slice(*tokens.bounds[document.number : document.number + 2].tolist())
        numbers = tokens.numbers[own]
        self.keys: list[str] = document.batch.once(keys_by_number)[numbers].tolist()
        self._strings, self._numbers = tokens.numbering.strings, numbers.data
        self._starts = tokens.offsets[own].data

    def word(self, position: int) -> str:
        """As it is written."""
        return self._strings[self._numbers[position]]

    def start(self, word: int) -> int:
        """The offset of a word's first character."""
        return self._starts[word]

    def end(self, word: int) -> int:
        """The offset just past a word."""
        return self._starts[word] + len(self._strings[self._numbers[word]])

    def mark_before(self, word: int) -> str:
        """The space or punctuation just before a word."""
        return self.text[self._starts[word] - 1] if word > 0 else ""

    def word_at(self, offset: int) -> int:
        """The position of the word that holds a character."""
        return bisect_right(self._starts, offset) - 1

    def key(self, first: int, last: int) -> str:
        """The key of the words from `first` to `last`."""
        return " ".join(self.keys[first : last + 1])


def padded_parts(batch: Batch) -> Tokens:
    """The words of each paper's `Passage`. Its text is two spaces longer than the paper's."""
    tokens = batch.parts
    shifts = 2 * np.arange(len(tokens.text_starts))
    text_starts, ends = tokens.text_starts + shifts, tokens.bounds[1:]
    abstracts = batch.title_ends + 1
    places = np.c_[tokens.bounds[:-1] + tokens.count_before(abstracts), ends, ends].ravel()
    pads = np.c_[text_starts[:-1] + abstracts, text_starts[1:] - 2, text_starts[1:] - 1].ravel()
    starts = tokens.starts + np.repeat(shifts[:-1], np.diff(tokens.bounds))
    numbers = np.insert(tokens.numbers, places, tokens.numbering.numbers([""]))
    return Tokens(tokens.numbering, numbers, np.insert(starts, places, pads), text_starts)


def keys_by_number(batch: Batch) -> np.ndarray:
    """The `word_key` of each distinct word of `padded_parts`."""
    return batch.once(padded_parts).numbering.column(word_key)
