"""Whether a paper was retracted or withdrawn, or has had an expression of concern."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple


class _Signs(NamedTuple):
    """How databases mark the paper itself. Their marks for the journal's notice differ."""

    keyword: str
    """The keyword of our own RIS files."""
    types: Collection[str]
    word: str
    """In every such title, and far quicker to look for than `title`."""
    title: str


_SIGNS = {
    "retracted": _Signs(
        "Retracted",
        {"retracted publication", "retracted", "retracted article"},
        "retracted",
        r"\W*(?i:retracted(?: article| chapter)?\s*[:\]])|RETRACTED\b|.*\((?i:retracted article)\b",
    ),
    "withdrawn": _Signs(
        "Withdrawn publication",
        {"withdrawn publication", "withdrawn", "withdrawn article"},
        "withdrawn",
        r"\W*(?i:withdrawn(?: article| paper)?\s*[:\]])|WITHDRAWN\b"
        r"|.*[(\[](?i:withdrawn(?: (?:paper|article|publication)\b|[)\]]))",
    ),
    "concern": _Signs(
        "Expression of concern issued",
        {"publication with expression of concern"},
        "concern",
        r".*\((?i:publication with expression of concern)",
    ),
}
KEYWORDS = {flag: signs.keyword for flag, signs in _SIGNS.items()}

_WITHDRAWAL = re.compile(
    r"\W*(?:Ahead of Print article withdrawn|Th(?:is|e) (?:article|manuscript|paper|preprint) "
    r"(?:has been|was) withdrawn|The authors? ha(?:ve|s) withdrawn (?:this|their) )",
    re.IGNORECASE,
)


def flags(
    given: Mapping[str, str],
    title: str,
    abstract: str,
    types: Collection[str],
    keywords: Collection[str],
) -> dict[str, bool]:
    """Those of Record's three flags that are set. `given` holds what the input says outright."""
    lower, kinds, found = title.lower(), set(map(str.lower, types)), {}
    for flag, (keyword, own_types, word, pattern) in _SIGNS.items():
        if (
            (flag in given and given[flag].lower() in ("true", "yes", "y", "1", flag))
            or keyword in keywords
            or (kinds and not kinds.isdisjoint(own_types))
            or (word in lower and re.match(pattern, title))
        ):
            found[flag] = True
    if _WITHDRAWAL.match(abstract):
        found["withdrawn"] = True
    return found
