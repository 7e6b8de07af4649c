"""The tables that the search in Python and the search in the page share."""

import re
import tomllib
import unicodedata
from importlib.resources import files
from typing import Any

from pubthemes.errors import UsageError
from pubthemes.text import tokens

RULES: dict[str, Any] = tomllib.loads(
    (files("pubthemes.searching") / "rules.toml").read_text(encoding="utf-8")
)
# Hyphens make a Greek letter a word, so that TNFα, TNF-α and TNF alpha are the same phrase.
RULES["letters"] |= {
    letter: f"-{unicodedata.name(letter).split()[-1].lower().replace('lamda', 'lambda')}-"
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
}
LIMITS: dict[str, int] = RULES["limits"]
PATTERNS = {name: re.compile(text, re.I | re.ASCII) for name, text in RULES["patterns"].items()}


def tables() -> dict[str, Any]:
    """All that the page's search needs, as JSON values."""
    folding = {
        "hyphens": tokens.HYPHENS,
        "irregular": tokens.IRREGULAR,
        "notPlural": sorted(tokens.NOT_PLURAL),
        "british": tokens.BRITISH.pattern,
        "endings": [(pattern.pattern, ending) for pattern, ending in tokens.ENDINGS],
        "spellings": [(pattern.pattern, spelling) for pattern, spelling in tokens.SPELLINGS],
    }
    return {**RULES, "folding": folding}


def problem(name: str, *values: object) -> UsageError:
    """The error for a search that cannot be understood."""
    return UsageError(RULES["problems"][name].format(*values))


def note(name: str, *values: object) -> str:
    """A sentence on how a search was read."""
    return str(RULES["notes"][name].format(*values))


def listed(names: list[str]) -> str:
    """The first few names, and how many more there are."""
    first, more = "; ".join(names[: LIMITS["named"]]), len(names) - LIMITS["named"]
    return note("more", first, more) if more > 0 else first
