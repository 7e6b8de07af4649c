"""Diseases and symptoms: MeSH first, then whatever Mondo adds to it."""

import re
from functools import cache

from .draft import Draft, Node, Rank
from .naming import capitalized
from .sources import Sources, Term

BRANCHES = ("C", "F03")
SYMPTOMS = "C23.888"
# Mondo's filing classes, and its records of risk genes, are not diseases that a paper names.
_NOT_A_DISEASE = re.compile(
    r"^disease (by|of \w+ \w+ (\w+ )?mechanism)|susceptibility|^cancer or benign|or syndrome$"
    r"|^syndromic disease$|^disorder of development or"
)


def add_diseases(draft: Draft, sources: Sources) -> None:
    for term in sources.descriptors.values():
        if term.under(*BRANCHES):
            kinds = ("disease", "symptom") if term.under(SYMPTOMS) else ("disease",)
            draft.add_descriptor(term, kinds, BRANCHES)
            draft.claim(draft.nodes[term.id].name, term.id, Rank.HEADING)
            _claim_entry_terms(draft, term, sources.entry_terms.get(term.name.lower(), []))
    for term in sources.supplements.values():
        parents = tuple(id for id in term.parents if id in draft.nodes)
        if parents:
            name = draft.namer.name(term.name, term.synonyms)
            draft.nodes[term.id] = Node(name, ("disease",), draft.lineage(parents))
            for synonym in (name, term.name, *term.synonyms):
                draft.claim(synonym, term.id, Rank.SUPPLEMENT)
    _add_mondo(draft, sources)


def _claim_entry_terms(draft: Draft, term: Term, lower_case: list[str]) -> None:
    for name in (term.name, *term.synonyms):
        draft.claim(name, term.id, Rank.ENTRY_TERM)
    for name in lower_case:
        # With its capitals lost, an acronym shows only by being short and no ordinary word.
        if " " in name or len(name) > 7 or (len(name) > 4 and draft.namer.is_ordinary(name)):
            draft.claim(name, term.id, Rank.SUPPLEMENT)


def _add_mondo(draft: Draft, sources: Sources) -> None:
    terms = {id: term for id, term in sources.mondo.items() if not _NOT_A_DISEASE.search(term.name)}
    same = {id: _in_mesh(draft, sources, term) or id for id, term in terms.items()}

    @cache
    def above(id: str) -> frozenset[str]:
        """Mondo's links lead up to the nearest MeSH concepts, and MeSH's own from there."""
        found: set[str] = set()
        for parent in sources.mondo[id].parents:
            if same.get(parent, parent) != parent:
                found |= draft.lineage((same[parent],))
            elif parent in terms:
                found |= {parent} | above(parent)
        return frozenset(found)

    for id, term in terms.items():
        if same[id] == id:
            draft.nodes[id] = Node(capitalized(term.name), ("disease",), set(above(id)))
        draft.claim(term.name, same[id], Rank.MONDO_LABEL)
        for synonym in term.synonyms:
            draft.claim(synonym, same[id], Rank.SYNONYM)


def _in_mesh(draft: Draft, sources: Sources, term: Term) -> str | None:
    """The MeSH concept that has the same name, or else the one that Mondo links to."""
    linked = [id for id in sources.mondo_to_mesh.get(term.id, ()) if id in draft.nodes]
    return draft.owner(term.name) or min(linked, default=None)
