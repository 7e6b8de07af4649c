"""Telling English from the other languages of PubMed, so that no theme is made of a language."""

import re
from collections.abc import Sequence
from typing import Any

from pubthemes.records import Record
from pubthemes.text.boilerplate import SENTENCE_END, is_translated

_ENGLISH = frozenset("the of and in to with for was were is are on by from that this after".split())
# Function words of French, Spanish, Portuguese, Italian, German, Dutch, the Nordic languages,
# Polish, Czech, Hungarian and Turkish that are not also English words.
_FOREIGN = frozenset(
    """
    le les des du et une dans pour sur avec est sont chez aux au par ont été cette à
    la de el los las del en con por para una que se y fue fueron entre es
    da dos das em com uma foi foram não na os ao il della delle dei di che nel nella sono è
    der und mit von bei für eine einer ist wurde wurden zur zum im nach auf sich nicht bzw
    het een van bij zijn werd voor och att som av med og af til ikke på
    się jest przez oraz dla że jsou při pacientů az és hogy ve bir ile için olarak
    """.split()
)
_OTHER_SCRIPT = re.compile("[\u0400-\u06ff\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
_ENGLISH_NAMES = ("", "en", "eng", "english", "und", "undetermined")


def english_part(text: str) -> str:
    """The text without its sentences in other languages."""
    if len(_FOREIGN.intersection(text.split())) < 2 and not _has_other_script(text):
        return text
    sentences = SENTENCE_END.split(text)
    kept = [sentence for sentence in sentences if not _is_foreign(sentence)]
    if len(kept) == len(sentences):
        return text
    return " ".join(s for s in kept if not _ENGLISH.isdisjoint(s.split()[1:]))


def foreign_sentences(text: str, spans: Sequence[Sequence[Any]]) -> list[int]:
    """Which sentences are not English. Each of `spans` opens with a start and an end."""
    if len(_FOREIGN.intersection(text.split())) < 2 and not _has_other_script(text):
        return []
    sentences = [text[span[0] : span[1]] for span in spans]
    foreign = list(map(_is_foreign, sentences))
    if not any(foreign):
        return []
    return [
        number
        for number, sentence in enumerate(sentences)
        if foreign[number] or _ENGLISH.isdisjoint(sentence.split()[1:])
    ]


def is_english(record: Record) -> bool:
    """False if the paper is in another language, even when its abstract is translated."""
    names = re.split(r"\W+", record.language.lower())
    if not any(name in _ENGLISH_NAMES or name.startswith("en") for name in names):
        return False
    text = record.abstract or record.title
    return not is_translated(record.title) and 3 * len(english_part(text)) >= len(text)


def _has_other_script(text: str) -> bool:
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None


def _is_foreign(sentence: str) -> bool:
    if not sentence.isascii() and 4 * len(_OTHER_SCRIPT.findall(sentence)) > len(sentence):
        return True
    words = sentence.lower().split()
    foreign = _FOREIGN.intersection(words)
    return len(foreign) >= 2 and len(foreign) > len(_ENGLISH.intersection(words))
