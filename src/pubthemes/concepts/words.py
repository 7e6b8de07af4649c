"""Words as the matcher sees them: cut at every mark, and reduced to keys."""

import re
from collections.abc import Iterator
from itertools import accumulate

from pubthemes.text.tokens import fold

_BLANKS = bytes(b if b > 127 or chr(b).isalnum() or b == ord("'") else 32 for b in range(256))
_OTHER_MARKS = re.compile(r"[^\x00-\x7f\w\u0300-\u036f]")
CACHED_WORDS = 300_000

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


def blank(text: str) -> str:
    """`text` with a space for every mark but the apostrophe, so offsets still hold.

    Splitting this at each space is five times as fast as a regular expression. A hyphen then acts
    as a space, while other punctuation leaves an empty word that no name can run across.
    """
    if not text.isascii():
        text = _OTHER_MARKS.sub(" ", text.replace("’", "'"))
    return text.encode().translate(_BLANKS).decode()


class _Keys(dict[str, str]):
    def __missing__(self, word: str) -> str:
        if len(self) > CACHED_WORDS:
            self.clear()
        bare = word.strip("'")
        key = fold(bare[:-2] if bare.endswith(("'s", "'S")) else bare)
        self[word] = key = _SAME.get(key, key)
        return key


word_key = _Keys().__getitem__


def name_key(name: str) -> str:
    """The key that a name shares with its spellings: "Crohn's disease", "Crohn disorders"."""
    return " ".join(map(word_key, blank(name).split()))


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
    """A text cut into words. Two empty words pad its end, so looking to either side is safe."""

    __slots__ = ("_blanked", "_letters", "keys", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._blanked = blank(text + "  ")
        self.words = self._blanked.split(" ")
        self.keys = list(map(word_key, self.words))
        self._letters = list(accumulate(map(len, self.words), initial=0))

    def start(self, word: int) -> int:
        """The offset of a word's first character."""
        return self._letters[word] + word

    def end(self, word: int) -> int:
        """The offset just past a word."""
        return self._letters[word + 1] + word

    def mark_before(self, word: int) -> str:
        """The space or punctuation just before a word."""
        return self.text[self.start(word) - 1] if word > 0 else ""

    def word_at(self, offset: int, after: int) -> int:
        """The position of the word that holds a character, counting on from the word `after`."""
        return after + self._blanked.count(" ", self.start(after), offset)

    def key(self, first: int, last: int) -> str:
        """The key of the words from `first` to `last`."""
        return " ".join(self.keys[first : last + 1])
