"""What keeps a theme's query within the subject of papers that came from files."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.concordance import Concordance
from pubthemes.describe.queries import Expression, searchable
from pubthemes.records import Record
from pubthemes.searching import Index
from pubthemes.text.document import documents
from pubthemes.text.tokens import fold

_SAMPLE = 150
_FAMILIES = 12
_MOST_NAMES, _NAME_COST = 12, 0.015
"""A name must add this share of the papers."""
_LEAST_COVER, _NEARLY = 0.5, 0.8


def scope_of(index: Index | Concordance, names: Sequence[str]) -> Expression:
    """A query for any of `names`. With none it is empty, and finds every paper."""
    terms = dict(found["tiab"] for name in names if (found := searchable(index, name)))
    masks = list(terms.values()) or [np.ones(len(index.records), bool)]
    return Expression(" OR ".join(terms), np.any(masks, axis=0))


def scope_names(records: Sequence[Record], finder: Finder) -> list[str]:
    """The diseases or treatments of one family that most papers name, if there is one.

    The family is the narrowest of those whose few commonest names find about the most papers.
    """
    readable = [record for record in records if record.abstract] or records
    sample = readable[:: max(1, len(readable) // _SAMPLE)]
    families = _names_by_family(sample, finder)
    widest = sorted(families, key=lambda id: (-len(set().union(*families[id].values())), id))
    covers = {id: _cover(families[id], len(sample)) for id in widest[:_FAMILIES]}
    least = max([_LEAST_COVER, *(_NEARLY * score for score, _ in covers.values())])
    enough = [id for id, (score, _) in covers.items() if score >= least]
    return covers[min(enough, key=lambda id: len(families[id]))][1] if enough else []


def _names_by_family(papers: Sequence[Record], finder: Finder) -> dict[str, dict[str, set[int]]]:
    """For each concept, how papers name it or a narrower one, and which papers do."""
    families: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    spelt: dict[tuple[str, ...], str] = {}
    for row, paper in enumerate(documents(papers)):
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
