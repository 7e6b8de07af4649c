"""The words that can stand before a disease's name and still be part of it."""

import re
from collections import Counter

from pubthemes.concepts.words import name_key

from .draft import Draft
from .edits import Edits, items
from .sources import Sources

ORGANS = ("A01", "A02", "A03", "A04", "A05", "A06", "A07", "A08", "A09", "A14", "A17")
MIN_NAMES = 3
_ADJECTIVE = re.compile(r"[a-z]{3,}(?:al|ic|ar|ous|ary|ory|ive|oid)")


def body_sites(sources: Sources, edits: Edits) -> set[str]:
    """MeSH's short names for parts of the body, and the adjectives for them."""
    names = [term.name for term in sources.descriptors.values() if term.under(*ORGANS)]
    short = [name for name in names if re.fullmatch(r"[A-Za-z]+( [A-Za-z]+)?", name)]
    sites = set(map(name_key, [*short, *items(edits["sites"])]))
    return sites - set(map(name_key, items(edits["not_sites"])))


def qualifiers(draft: Draft, edits: Edits) -> set[str]:
    """Adjectives that make one listed disease of another several times, and the listed ones."""
    diseases = {key for key, (_, id) in draft.claims.items() if draft.has_kind(id, "disease")}
    uses = Counter(
        word for word, _, rest in (key.partition(" ") for key in diseases) if rest in diseases
    )
    learned = {word for word, n in uses.items() if n >= MIN_NAMES and _ADJECTIVE.fullmatch(word)}
    learned -= set(map(name_key, items(edits["not_qualifiers"])))
    return learned | set(map(name_key, items(edits["qualifiers"])))
