"""Other ways to write each name, made by rule. They never displace a name from a source."""

import re
from collections.abc import Iterator

from pubthemes.concepts.vocabulary import UNLISTED
from pubthemes.concepts.words import word_orders

from .draft import Draft, Rank

# A disease's ending, and that of its adjective: "anemic", "hypertensive".
_ADJECTIVES = {
    "emia": "emic", "penia": "penic", "plegia": "plegic", "phrenia": "phrenic", "uria": "uric",
    "tension": "tensive", "toxicity": "toxic", "epsy": "eptic", "megaly": "megalic",
    "sclerosis": "sclerotic", "embolism": "embolic", "kinesia": "kinetic", "algesia": "algesic",
}  # fmt: skip
_DISEASE_WORD = re.compile(
    r"[a-z]{3,}(?:itis|emia|opathy|uria|oma|algia|penia|plegia|paresis|toxicity|megaly|plasia"
    r"|sclerosis|keratosis|lithiasis|spasm|kinesia|rrhea|rrhage)"
)


def add_variants(draft: Draft, sites: set[str]) -> None:
    """Word orders and adjectives first, then the disease words that only longer names hold."""
    for key, (_, id) in sorted(draft.claims.items()):
        if draft.has_kind(id, "disease"):
            for variant in [*word_orders(key), *_rewordings(key, sites)]:
                draft.claim_key(variant, id, Rank.VARIANT)

    def is_surname(word: str) -> bool:
        return word == "von" or draft.namer.is_surname(word)

    for term in draft.descriptors.values():
        # Two surnames are name enough: "Tay-Sachs carriers".
        pair = re.fullmatch(r"(\w{3,})[ -](\w{3,}) (?:Disease|Syndrome)", term.name)
        if pair and draft.has_kind(term.id, "disease") and all(map(is_surname, pair.groups())):
            draft.claim(f"{pair[1]} {pair[2]}", term.id, Rank.VARIANT)
    names = [key for key, (_, id) in draft.claims.items() if draft.has_kind(id, "disease")]
    for word in {word for key in names for word in key.split()} - draft.claims.keys():
        if _DISEASE_WORD.fullmatch(word):
            draft.claim_key(word, UNLISTED + word, Rank.VARIANT)


def _rewordings(key: str, sites: set[str]) -> Iterator[str]:
    start, _, last = key.rpartition(" ")
    if not start:
        for noun, adjective in _ADJECTIVES.items():
            if key.endswith(noun):
                yield key.removesuffix(noun) + adjective
    elif last == "deficiency" and " " not in start:
        yield f"{start} deficient"
    elif last == "cancer" and start in sites:
        yield f"cancer of {start}"
    if (found := re.fullmatch(r"(\w+) of (?:the )?(.+)", key)) and found[2] in sites:
        yield f"{found[2]} {found[1]}"
    if " non " in f" {key}":
        yield re.sub(r"\bnon ", "non", key)
