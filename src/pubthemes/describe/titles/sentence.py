"""Text as tokens, in which terms can be found and quoted."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pubthemes.records import Record
from pubthemes.text.tokens import HYPHENS, TOKEN, fold

# Unlike a term's word, a token keeps its hyphens, so that no title begins inside "non-small".
_TOKEN = re.compile(
    rf"\w+(?:(?:[{HYPHENS}'’/.]|(?<=\d),(?=\d))\w+)*(?:\+|(?<=s)['’](?= \w))?|--|\S"
)
_POSSESSIVE = re.compile(r"['’][sS]\b")
_NO_RECORD = Record("")


@dataclass(frozen=True, slots=True)
class Sentence:
    """Text that a title may be taken from."""

    record: Record
    text: str
    tokens: tuple[str, ...]
    starts: tuple[int, ...]
    words: tuple[str, ...]
    """The words as the corpus splits and folds them; empty for punctuation."""
    token_of: tuple[int, ...]
    """The token that each word is part of."""

    def quote(self, span: range) -> str:
        """Some tokens as they were written."""
        return self.text[self.starts[span[0]] : self.starts[span[-1]] + len(self.tokens[span[-1]])]

    def word(self, at: int) -> str:
        """The word at a place; empty beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def splits_token(self, at: int) -> bool:
        """Whether a cut before this word would fall inside a token."""
        return 0 < at < len(self.words) and self.token_of[at - 1] == self.token_of[at]

    def find(self, words: tuple[str, ...]) -> int | None:
        """The first place that has these words."""
        for at, word in enumerate(self.words):
            if word == words[0] and self.words[at : at + len(words)] == words:
                return at
        return None


def sentence_of(text: str, record: Record = _NO_RECORD) -> Sentence:
    """Split a text into tokens and words."""
    text = " ".join(text.split())
    found = list(_TOKEN.finditer(text))
    tokens = tuple([match[0] for match in found])
    parts = list(map(_words_of, tokens))
    return Sentence(
        record,
        text,
        tokens,
        tuple([match.start() for match in found]),
        tuple([word for part in parts for word in part]),
        tuple([at for at, part in enumerate(parts) for _ in part]),
    )


@lru_cache(maxsize=1 << 16)
def _words_of(token: str) -> tuple[str, ...]:
    return tuple(map(fold, TOKEN.findall(_POSSESSIVE.sub("", token)))) or ("",)
