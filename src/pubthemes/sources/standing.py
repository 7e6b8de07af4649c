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
    """Record's three flags. `given` holds what the input says of them outright."""
    lower, kinds = title.lower(), {kind.lower() for kind in types}
    found = {
        flag: given.get(flag, "").lower() in ("true", "yes", "y", "1", flag)
        or signs.keyword in keywords
        or not kinds.isdisjoint(signs.types)
        or (signs.word in lower and re.match(signs.title, title) is not None)
        for flag, signs in _SIGNS.items()
    }
    found["withdrawn"] = found["withdrawn"] or _WITHDRAWAL.match(abstract) is not None
    return found
