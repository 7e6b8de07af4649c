"""A PubMed query for a theme: the suggestion that closes Kim, Yeganova and Wilbur (2015)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

_TERMS = 24
_SPELLINGS = 3
_CLAUSES = 5
_TERM_COST = 0.008
"""The gain in F1 that a term must bring, which keeps queries short and stops them overfitting."""


@dataclass(frozen=True)
class Query:
    """A query, and how well it picks a theme's papers out of those that were loaded."""

    text: str
    precision: float
    recall: float


def suggest_query(
    terms: Sequence[Mapping[str, np.ndarray]], members: np.ndarray, within: str = ""
) -> Query | None:
    """Join terms and pairs of terms by OR, greedily, for the best F1. None if no term occurs.

    `terms` holds the theme's best terms first, each as `Wording.spellings` gives it. `members`
    is true for the theme's papers. `within` is a query that the new one must stay inside.
    """
    wanted = _bits(members)
    # Sets of papers are the bits of integers: thousands of unions then take a millisecond.
    single = dict([_searchable(term, len(members)) for term in terms if term][:_TERMS])
    clauses: dict[tuple[str, ...], int] = {(text,): papers for text, papers in single.items()}
    clauses |= {(a, b): single[a] & single[b] for a, b in combinations(single, 2)}
    counted = [(clause, papers, papers & wanted) for clause, papers in clauses.items()]

    chosen: list[tuple[str, ...]] = []
    found, size = 0, wanted.bit_count()
    for _ in range(_CLAUSES):
        right = found & wanted
        best, score = None, _f1(right, found, size) if chosen else -1.0
        for clause, papers, hits in counted:
            if hits | right != right:
                tried = _f1(right | hits, found | papers, size) - _TERM_COST * len(clause)
                if tried > score:
                    best, score = clause, tried
        if best is None:
            break
        # "a AND b" adds nothing once "a" stands alone.
        chosen = [clause for clause in chosen if not set(best) < set(clause)] + [best]
        found |= clauses[best]
    if not chosen:
        return None
    text, hits = _written(chosen), (found & wanted).bit_count()
    return Query(
        f"({within}) AND ({text})" if within else text, hits / found.bit_count(), hits / size
    )


def _f1(right: int, found: int, size: int) -> float:
    return 2 * right.bit_count() / (found.bit_count() + size)


def _bits(chosen: np.ndarray) -> int:
    return int.from_bytes(np.packbits(chosen).tobytes(), "big")


def _searchable(term: Mapping[str, np.ndarray], size: int) -> tuple[str, int]:
    """A term's commonest spellings joined by OR, and the papers that they find."""
    ranked = sorted(term, key=lambda spelling: (-len(term[spelling]), spelling))
    kept = ranked[:1] + [spelling for spelling in ranked[1:_SPELLINGS] if len(term[spelling]) > 1]
    found = np.zeros(size, bool)
    for spelling in kept:
        found[term[spelling]] = True
    return " OR ".join(f'"{spelling}"[tiab]' for spelling in kept), _bits(found)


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
