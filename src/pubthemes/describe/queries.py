"""A PubMed query for a theme: the suggestion that closes Kim, Yeganova and Wilbur (2015)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from pubthemes.describe.concordance import Concordance
from pubthemes.records import Record
from pubthemes.searching import Index

_TITLE_TERMS = 6
"""These are also tried in titles alone, which tells a subject from a passing mention."""
_SPELLINGS = 3
_TRIED = 10
"""The papers in which a spelling is looked at for a possessive."""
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
    scope: str
    """The part of `text` that keeps it within the subject of the whole set; empty if none does."""


class Expression(NamedTuple):
    """Spellings joined by OR, and true for the papers that they find."""

    text: str
    found: np.ndarray


def searchable(index: Index | Concordance, phrase: str) -> dict[str, Expression]:
    """A phrase as PubMed must be asked for it in "tiab" and in "ti". Empty if no paper has it."""
    found = index.spellings(phrase)
    if not (anywhere := found["tiab"]):
        return {}
    first, *others = sorted(anywhere, key=lambda spelling: (-len(anywhere[spelling]), spelling))
    kept = [first, *(other for other in others[: _SPELLINGS - 1] if len(anywhere[other]) > 1)]
    written = [
        form for one in kept for form in _with_possessives(one, index.records, anywhere[one])
    ]
    expressions = {}
    for field, uses in found.items():
        if rows := [uses[spelling] for spelling in kept if spelling in uses]:
            mask = np.zeros(len(index.records), bool)
            mask[np.concatenate(rows)] = True
            expressions[field] = Expression(" OR ".join(_tagged(f, field) for f in written), mask)
    return expressions


def _with_possessives(spelling: str, records: Sequence[Record], rows: np.ndarray) -> list[str]:
    """The index drops "'s", but to PubMed "alzheimer's" and "alzheimer" are different words."""
    word, space, rest = spelling.partition(" ")
    tried = np.partition(rows, min(_TRIED, len(rows)) - 1)[:_TRIED].tolist()
    texts = (records[row].text for row in tried)
    marked = (text.lower().replace("’", "'") for text in texts if "'" in text or "’" in text)
    possessive = f"{word}'s{space}{rest}"
    usual = sum(possessive in text for text in marked) > len(tried) / 4
    return [possessive, spelling] if usual else [spelling]


def _tagged(spelling: str, field: str) -> str:
    """PubMed splits a quoted phrase that its index of phrases lacks, unless it is given ~0."""
    return f'"{spelling}"[{field}{":~0" if " " in spelling else ""}]'


def suggest_query(
    terms: Sequence[Mapping[str, Expression]], members: np.ndarray, scope: Expression
) -> Query | None:
    """A query for the papers at which `members` is true. None if no term finds any.

    `terms` holds the theme's best terms first, each as `searchable` gives it. `scope` is the query
    for the subject of the whole set.
    """
    used = [term["tiab"] for term in terms if term]
    used += [term["ti"] for term in terms[:_TITLE_TERMS] if "ti" in term]
    masks = dict(used)
    rows = np.flatnonzero(members)
    # A paper that no term finds is never a mistake, and most are such.
    others = np.flatnonzero(reduce(or_, masks.values(), members) & ~members)
    single = {text: (_bits(has.take(rows)), _bits(has.take(others))) for text, has in masks.items()}
    clauses = _best_clauses(single, len(rows))
    each = (reduce(and_, map(masks.__getitem__, clause)) for clause in clauses)
    found = scope.found & reduce(or_, each, np.zeros_like(members))
    if not (hits := int(np.count_nonzero(found[rows]))):
        return None
    text = f"({scope.text}) AND ({_written(clauses)})" if scope.text else _written(clauses)
    return Query(text, hits / int(np.count_nonzero(found)), hits / len(rows), scope.text)


def _best_clauses(single: Mapping[str, _Found], size: int) -> list[tuple[str, ...]]:
    """Terms and pairs of terms to join by OR, chosen greedily for the best F1."""
    clauses: dict[tuple[str, ...], _Found] = {(text,): found for text, found in single.items()}
    for (a, (a_right, a_wrong)), (b, (b_right, b_wrong)) in combinations(single.items(), 2):
        if a_right & b_right:
            clauses[a, b] = (a_right & b_right, a_wrong & b_wrong)
    mistakes = {clause: wrong.bit_count() for clause, (_, wrong) in clauses.items()}

    chosen: list[tuple[str, ...]] = []
    right = wrong = 0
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
    return chosen


def _f1(hits: int, misses: int, size: int) -> float:
    return 2 * hits / (hits + misses + size)


def _bits(chosen: np.ndarray) -> int:
    return int.from_bytes(np.packbits(chosen).tobytes(), "big")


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
