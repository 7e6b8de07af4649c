"""The words by which a sentence shows that it concludes, announces or leans on another."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pubthemes.text.tokens import fold


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "cues.toml").read_text("utf-8"))


@cache
def words(name: str) -> frozenset[str]:
    """The keys of one list of words."""
    return frozenset(map(fold, _cues()["words"][name].split()))


def says(name: str, sentence: str) -> bool:
    """Whether the sentence matches one of a list of patterns."""
    return where(name, sentence) >= 0


def where(name: str, sentence: str) -> int:
    """Where the sentence first matches one of a list of patterns; -1 if it does not."""
    found = _pattern(name).search(sentence.lower())
    return found.start() if found else -1


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(_cues()["patterns"][name]))
