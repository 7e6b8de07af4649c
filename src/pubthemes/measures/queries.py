"""A PubMed query for a theme: the suggestion that closes Kim, Yeganova and Wilbur (2015)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pubthemes.measures.wording import Uses

_TERMS = 24
_TITLE_TERMS = 6
"""These are also tried in titles alone, which tells a subject from a passing mention."""
_SPELLINGS = 3
_CLAUSES = 5
_TERM_COST = 0.008
"""The gain in F1 that a term must bring, which keeps queries short and stops them overfitting."""

_Found = tuple[int, int]
"""The theme's papers and the others that a query finds, as bits, which makes unions cheap."""


@dataclass(frozen=True)
class Query:
    """A query, and how well it picks a theme's papers out of those that were loaded."""

    text: str
    precision: float
    recall: float


def suggest_query(
    terms: Sequence[Mapping[str, Uses]], members: np.ndarray, within: str = ""
) -> Query | None:
    """Join terms and pairs of terms by OR, greedily, for the best F1. None if no term occurs.

    `terms` holds the theme's best terms first, each as `Wording.spellings` gives it. `members`
    is true for the theme's papers. `within` is a query that the new one must stay inside.
    """
    used = [*filter(None, terms)][:_TERMS]
    single = dict(_searchable(term, "tiab", members) for term in used)
    single |= dict(_searchable(term, "ti", members) for term in used[:_TITLE_TERMS])
    clauses: dict[tuple[str, ...], _Found] = {(text,): found for text, found in single.items()}
    for (a, (a_right, a_wrong)), (b, (b_right, b_wrong)) in combinations(single.items(), 2):
        if a_right & b_right:
            clauses[a, b] = (a_right & b_right, a_wrong & b_wrong)
    mistakes = {clause: wrong.bit_count() for clause, (_, wrong) in clauses.items()}

    chosen: list[tuple[str, ...]] = []
    right, wrong, size = 0, 0, int(members.sum())
    for _ in range(_CLAUSES):
        hits, misses = right.bit_count(), wrong.bit_count()
        best, score = None, _f1(hits, misses, size) if chosen else -1.0
        for clause, (its_right, its_wrong) in clauses.items():
            more, cost = (right | its_right).bit_count(), _TERM_COST * len(clause)
            # The bound spares nearly every union of the other papers, which are the many.
            if more > hits and _f1(more, max(misses, mistakes[clause]), size) - cost > score:
                tried = _f1(more, (wrong | its_wrong).bit_count(), size) - cost
                if tried > score:
                    best, score = clause, tried
        if best is None:
            break
        # "a AND b" adds nothing once "a" stands alone.
        chosen = [clause for clause in chosen if not set(best) < set(clause)] + [best]
        right, wrong = right | clauses[best][0], wrong | clauses[best][1]
    if not chosen:
        return None
    text, hits = _written(chosen), right.bit_count()
    precision = hits / (hits + wrong.bit_count())
    return Query(f"({within}) AND ({text})" if within else text, precision, hits / size)


def _f1(hits: int, misses: int, size: int) -> float:
    return 2 * hits / (hits + misses + size)


def _bits(chosen: np.ndarray) -> int:
    return int.from_bytes(np.packbits(chosen).tobytes(), "big")


def _searchable(term: Mapping[str, Uses], field: str, members: np.ndarray) -> tuple[str, _Found]:
    """A term's commonest spellings in one field joined by OR, and the papers that they find."""
    rows = {text: uses.in_title if field == "ti" else uses.anywhere for text, uses in term.items()}
    ranked = sorted(rows, key=lambda spelling: (-len(rows[spelling]), spelling))
    kept = ranked[:1] + [spelling for spelling in ranked[1:_SPELLINGS] if len(rows[spelling]) > 1]
    found = np.zeros(len(members), bool)
    for spelling in kept:
        found[rows[spelling]] = True
    text = " OR ".join(f'"{spelling}"[{field}]' for spelling in kept)
    return text, (_bits(found[members]), _bits(found & ~members))


def _written(clauses: Sequence[tuple[str, ...]]) -> str:
    """PubMed reads operators from left to right, so every mixture of them is bracketed."""
    parts = []
    for clause in clauses:
        if len(clause) == 1:
            parts.append(clause[0])
            continue
        both = " AND ".join(f"({term})" if " OR " in term else term for term in clause)
        parts.append(f"({both})" if len(clauses) > 1 else both)
    return " OR ".join(parts)
