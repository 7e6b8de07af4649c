"""What keeps a theme's query within the subject of papers that came from files."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.queries import Expression, searchable
from pubthemes.records import Record
from pubthemes.searching import Index
from pubthemes.text.tokens import fold

_SAMPLE = 150
_FAMILIES = 12
_MOST_NAMES, _NAME_COST = 12, 0.015
"""A name must add this share of the papers."""
_LEAST_COVER, _NEARLY = 0.5, 0.8


def scope_of(index: Index, finder: Finder) -> Expression:
    """A query for the diseases or treatments of one family that most papers name; else empty.

    The family is the narrowest of those whose few commonest names find about the most papers.
    """
    readable = [record for record in index.records if record.abstract] or index.records
    sample = readable[:: max(1, len(readable) // _SAMPLE)]
    families = _names_by_family(sample, finder)
    widest = sorted(families, key=lambda id: (-len(set().union(*families[id].values())), id))
    covers = {id: _cover(families[id], len(sample)) for id in widest[:_FAMILIES]}
    least = max([_LEAST_COVER, *(_NEARLY * score for score, _ in covers.values())])
    enough = [id for id, (score, _) in covers.items() if score >= least]
    names = covers[min(enough, key=lambda id: len(families[id]))][1] if enough else []
    terms = dict(found["tiab"] for name in names if (found := searchable(index, name)))
    return Expression(" OR ".join(terms), np.any(list(terms.values()) or [~index.mask([])], axis=0))


def _names_by_family(papers: Sequence[Record], finder: Finder) -> dict[str, dict[str, set[int]]]:
    """For each concept, how papers name it or a narrower one, and which papers do."""
    families: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    spelt: dict[tuple[str, ...], str] = {}
    for row, paper in enumerate(papers):
        for start, end, concept in finder.places(paper):
            text = paper.text[start:end].lower()
            # In all of PubMed, a short abbreviation means many other things.
            if len(text) > 4:
                name = spelt.setdefault(tuple(map(fold, text.replace("-", " ").split())), text)
                for id in (concept, *finder.concept(concept).ancestors):
                    families[id][name].add(row)
    return families


def _cover(names: dict[str, set[int]], papers: int) -> tuple[float, list[str]]:
    covered: set[int] = set()
    chosen: list[str] = []
    ordered = sorted(names)
    while len(chosen) < _MOST_NAMES:
        gains = [len(names[name] - covered) for name in ordered]
        if max(gains) < _NAME_COST * papers:
            break
        chosen.append(ordered[int(np.argmax(gains))])
        covered |= names[chosen[-1]]
    return len(covered) / papers - _NAME_COST * len(chosen), chosen
