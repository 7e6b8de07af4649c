"""Broader diseases from the vocabulary, which can name a group that no one term covers."""

import re
from collections import defaultdict

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.titles.evidence import even_sample
from pubthemes.describe.titles.library import Library
from pubthemes.describe.titles.names import Name
from pubthemes.describe.titles.sentence import sentence_of
from pubthemes.describe.titles.spelling import plain_case
from pubthemes.describe.titles.subjects import Subject
from pubthemes.records import Record

_BACKGROUND_PAPERS = 600
_LEAST_PAPERS = 5
_NEARLY_ALL = 0.8
_PLAIN = re.compile(r"(?:[\w-]+ ){1,3}(?:disease|disorder|syndrome)s|\w+ (?!manif|neopl)\w+", re.I)
"""Leaves out the names that only an indexer would write: "Neoplasms by Histologic Type"."""


class Families:
    """Finds the broader diseases that the papers' titles fall under."""

    def __init__(self, library: Library) -> None:
        self._library, self._finder = library, Finder()
        self._of_paper: dict[int, set[str]] = {}
        self._sample = even_sample(np.arange(len(library.records)), _BACKGROUND_PAPERS)

    def subjects(self, members: np.ndarray, papers: np.ndarray) -> list[Subject]:
        """The families of a group's `members`, with the aboutness of the sampled `papers`."""
        others = np.setdiff1d(self._sample, members)
        rest = (len(self._library.records) - len(members)) / max(len(others), 1)
        elsewhere = self._places(others)
        found = []
        held = {id: at for id, at in self._places(papers).items() if len(at) >= _LEAST_PAPERS}
        # Papers that are nearly all on liver cancer are not well called "liver diseases".
        too_broad = {
            broader
            for id, places in held.items()
            for broader in self._finder.concept(id).ancestors
            if len(places) >= _NEARLY_ALL * len(held.get(broader, ()))
        }
        for id, places in sorted(held.items()):
            concept = self._finder.concept(id)
            if concept.general or id in too_broad or not _PLAIN.fullmatch(concept.name):
                continue
            about = np.zeros(len(papers))
            about[places] = 1
            inside, outside = about.mean() * len(members), len(elsewhere[id]) * rest
            text = plain_case(concept.name, shouted=False)
            name = Name(text, sentence_of(text).words, "", 1.0)
            everywhere = len(elsewhere[id]) > 0.2 * len(others)
            roots = frozenset({id, *(word[:6] for word in name.words[:-1] or name.words)})
            found.append(Subject(name, 0, about, inside / (inside + outside), everywhere, roots))
        return found

    def _places(self, papers: np.ndarray) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, paper in enumerate(papers.tolist()):
            if paper not in self._of_paper:
                title = Record("", self._library.records[paper].title)
                ids = {m.concept for m in self._finder.mentions(title) if m.kind == "disease"}
                self._of_paper[paper] = {
                    a for id in ids for a in self._finder.concept(id).ancestors
                } | ids
            for id in self._of_paper[paper]:
                places[id].append(place)
        return places
