"""The words by which a sentence shows that it concludes, announces or leans on another."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pubthemes.text.tokens import parts


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "cues.toml").read_text("utf-8"))


def words_of(sentence: str) -> set[str]:
    """In lower case, and cut at hyphens."""
    return set(parts(sentence.lower()))


def kinds(table: str, words: set[str]) -> list[str]:
    """For each of these words that a table of cues.toml lists, the name of its list."""
    kind_of, listed = _kind_of(table)
    return list(map(kind_of.__getitem__, words & listed))


@cache
def _kind_of(table: str) -> tuple[dict[str, str], frozenset[str]]:
    """With the forms in -s, which is much quicker than folding each word of each sentence."""
    listed = {word: kind for kind, words in _cues()[table].items() for word in words.split()}
    plurals = (
        (re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=[sh])$", "e", word)) + "s", kind)
        for word, kind in listed.items()
        if len(word) > 3
    )
    kind_of = dict(plurals) | listed
    return kind_of, frozenset(kind_of)


def says(name: str, sentence: str) -> bool:
    """Whether the sentence matches one of a list of patterns."""
    return where(name, sentence) >= 0


def where(name: str, sentence: str) -> int:
    """Where the sentence first matches one of a list of patterns; -1 if it does not."""
    found = _pattern(name).search(sentence.lower())
    return found.start() if found else -1


@cache
def _pattern(name: str) -> re.Pattern[str]:
    # With its first \b taken out, a pattern is tried at the start of words alone.
    patterns = _cues()["patterns"][name]
    at_words = "|".join(p.removeprefix(r"\b") for p in patterns if p.startswith(r"\b"))
    others = [p for p in patterns if not p.startswith(r"\b")]
    return re.compile("|".join([*others, *[rf"\b(?=\w)(?:{at_words})"] * bool(at_words)]), re.ASCII)
