"""A paper's title as tokens, in which terms can be found and quoted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pubthemes.records import Record
from pubthemes.text.boilerplate import SENTENCE_END, clean_abstract, clean_title
from pubthemes.text.language import english_part
from pubthemes.text.tokens import HYPHENS, TOKEN, fold

# Unlike a term's word, a token keeps its hyphens, so that no title begins inside "non-small".
_TOKEN = re.compile(
    rf"\w+(?:(?:[{HYPHENS}'’/.]|(?<=\d),(?=\d))\w+)*(?:\+|(?<=s)['’](?= \w))?|--|\S"
)
_POSSESSIVE = re.compile(r"['’]s\b")
_OPENING_SENTENCES = 2


@dataclass(frozen=True, slots=True)
class Sentence:
    """Text that a title may be taken from."""

    paper: str
    text: str
    tokens: tuple[str, ...]
    starts: tuple[int, ...]
    keys: tuple[str, ...]
    """Each token as the corpus folds it; empty for punctuation."""

    def quote(self, span: range) -> str:
        """Some tokens as they were written."""
        return self.text[self.starts[span[0]] : self.starts[span[-1]] + len(self.tokens[span[-1]])]

    def find(self, term: str) -> range | None:
        """The first tokens that spell a term."""
        for start, key in enumerate(self.keys):
            stop = start + 1
            while key and stop < len(self.keys) and term.startswith(f"{key} "):
                key, stop = f"{key} {self.keys[stop]}", stop + 1
            if key == term:
                return range(start, stop)
        return None


def sentence_of(text: str, paper: str = "") -> Sentence:
    """Split a text into tokens."""
    found = list(_TOKEN.finditer(text))
    tokens = tuple(match[0] for match in found)
    starts = tuple(match.start() for match in found)
    return Sentence(paper, text, tokens, starts, tuple(map(_key, tokens)))


def headlines(record: Record) -> Iterator[Sentence]:
    """The paper's title or, if it has none, the opening sentences of its abstract."""
    if title := english_part(clean_title(record.title)):
        texts = [title]
    else:
        abstract = english_part(clean_abstract(record.abstract))
        texts = SENTENCE_END.split(abstract, _OPENING_SENTENCES)[:_OPENING_SENTENCES]
    return (sentence_of(" ".join(text.split()), record.id) for text in texts if text)


@lru_cache(maxsize=1 << 16)
def _key(token: str) -> str:
    return " ".join(map(fold, TOKEN.findall(_POSSESSIVE.sub("", token))))
