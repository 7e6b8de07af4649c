"""Words as the matcher sees them: cut at every mark, and reduced to keys."""

import re

from pubthemes.text.tokens import fold

_BLANKS = bytes(b if b > 127 or chr(b).isalnum() or b == ord("'") else 32 for b in range(256))
_OTHER_MARKS = re.compile(r"[^\x00-\x7f\w\u0300-\u036f]")
_CACHED_WORDS = 300_000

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
        if len(self) > _CACHED_WORDS:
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
