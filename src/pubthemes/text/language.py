"""Telling English from the other languages of PubMed, so that no theme is made of a language."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress
from operator import not_

from pubthemes.text.boilerplate import SENTENCE_END
from pubthemes.text.word_lists import word_lists

_WORDS = word_lists(__package__, "languages")
_ENGLISH, _FOREIGN = _WORDS["english"], _WORDS["foreign"]
_OTHER_SCRIPT = re.compile("[\u0400-\u06ff\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
_ENGLISH_NAMES = ("", "en", "eng", "english", "und", "undetermined")


def may_name_english(language: str) -> bool:
    """Whether a record's language field leaves English possible."""
    names = re.split(r"\W+", language.lower())
    return any(name in _ENGLISH_NAMES or name.startswith("en") for name in names)


def is_foreign_word(chunk: str) -> bool:
    """Whether it is one of the commonest words of another language."""
    return chunk in _FOREIGN


def may_be_foreign(text: str, chunks: Iterable[str]) -> bool:
    """A quick test that clears nearly all English. `chunks` has at least its foreign words."""
    return len(_FOREIGN.intersection(chunks)) > 1 or _has_other_script(text)


def which_are_foreign(sentences: Sequence[str]) -> list[bool]:
    """Beside one that is clearly foreign, a sentence must show that it is English."""
    foreign = list(map(_is_foreign, sentences))
    if not any(foreign):
        return foreign
    return [
        clearly or _ENGLISH.isdisjoint(sentence.split()[1:])
        for sentence, clearly in zip(sentences, foreign, strict=True)
    ]


def english_part(title: str) -> str:
    """A title without its sentences in other languages."""
    if not may_be_foreign(title, title.split()):
        return title
    sentences = SENTENCE_END.split(title)
    return " ".join(compress(sentences, map(not_, which_are_foreign(sentences))))


def _has_other_script(text: str) -> bool:
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None


def _is_foreign(sentence: str) -> bool:
    if not sentence.isascii() and 4 * len(_OTHER_SCRIPT.findall(sentence)) > len(sentence):
        return True
    words = sentence.lower().split()
    foreign = _FOREIGN.intersection(words)
    return len(foreign) >= 2 and len(foreign) > len(_ENGLISH.intersection(words))
