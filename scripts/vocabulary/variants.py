"""Other ways to write each name, made by rule. They never displace a name from a source."""

import re
from collections.abc import Iterator

from pubthemes.concepts.vocabulary import NOTHING

from .draft import Draft, Rank


def add_variants(draft: Draft) -> None:
    for key, (_, id) in sorted(draft.claims.items()):
        if id != NOTHING:
            for variant in _word_orders(key):
                draft.claim_key(variant, id, Rank.VARIANT)


def _word_orders(key: str) -> Iterator[str]:
    if found := re.fullmatch(r"(.+) (type \w+)", key):
        yield f"{found[2]} {found[1]}"
    if found := re.fullmatch(r"(type \w+) (.+)", key):
        yield f"{found[2]} {found[1]}"
