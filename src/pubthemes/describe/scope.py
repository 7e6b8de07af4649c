"""What keeps a theme's query within the subject of papers that came from files."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.queries import searchable
from pubthemes.records import Record
from pubthemes.searching import Index

_SAMPLE = 200
_FAMILIES = 12
_MOST_NAMES, _NAME_COST = 12, 0.015
"""A name must add this share of the papers."""
_LEAST_COVER = 0.5


def scope_of(index: Index, finder: Finder) -> str:
    """A query for the diseases or treatments of one family that most papers name; else empty.

    The family is the one whose few commonest names find the most papers.
    """
    readable = [record for record in index.records if record.abstract] or index.records
    sample = readable[:: max(1, len(readable) // _SAMPLE)]
    families = _names_by_family(sample, finder)
    widest = sorted(families, key=lambda id: (-len(set().union(*families[id].values())), id))
    covers = [_cover(families[id], len(sample)) for id in widest[:_FAMILIES]]
    score, names = max(covers, default=(0.0, []))
    terms = (searchable(index, name) for name in names if score >= _LEAST_COVER)
    return " OR ".join(dict.fromkeys(term["tiab"].text for term in terms if term))


def _names_by_family(papers: Sequence[Record], finder: Finder) -> dict[str, dict[str, set[int]]]:
    """For each concept, how papers name it or a narrower one, and which papers do."""
    families: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for row, paper in enumerate(papers):
        for mention in finder.mentions(paper):
            # In all of PubMed, a short abbreviation means many other things.
            if len(mention.text) > 4:
                name = mention.text.lower().replace("-", " ").removesuffix("s")
                name = mention.text.lower() if name.endswith(("i", "s", "u")) else name
                for id in (mention.concept, *finder.concept(mention.concept).ancestors):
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
