"""The vocabulary while it is being built."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from pubthemes.concepts.words import name_key
from pubthemes.text.stopwords import STOP_WORDS

from .naming import Namer, natural_order
from .sources import Sources, Term

MAX_WORDS = 8


class Rank(IntEnum):
    """When two concepts claim a name, the lower rank has it."""

    EDIT = 0
    HEADING = 1
    ENTRY_TERM = 2
    SUPPLEMENT = 3
    MONDO_LABEL = 4
    SUPPLEMENT_SYNONYM = 5
    SYNONYM = 6
    VARIANT = 7


@dataclass
class Node:
    name: str
    kinds: tuple[str, ...]
    ancestors: set[str] = field(default_factory=set)
    general: bool = False


class Draft:
    def __init__(self, sources: Sources) -> None:
        self.nodes: dict[str, Node] = {}
        self.claims: dict[str, tuple[Rank, str]] = {}
        self.banned: set[str] = set()
        self.acronyms: dict[str, str] = {}
        self.bodily: set[str] = set()
        self.descriptors = sources.descriptors
        self.by_heading = {term.name: term for term in sources.descriptors.values()}
        self.namer = Namer(sources.definitions, (term.name for term in sources.mondo.values()))
        self._at_tree = {tree: term for term in self.descriptors.values() for tree in term.trees}

    def add_descriptor(self, term: Term, kinds: tuple[str, ...], branches: tuple[str, ...]) -> None:
        """Its ancestors are those on its own paths in the given branches of the MeSH tree."""
        above = {
            self._at_tree[tree[:end]].id
            for tree in term.trees
            if tree.startswith(branches)
            for end in range(3, len(tree), 4)
            if tree[:end] in self._at_tree and tree[:end].startswith(branches)
        }
        name = self.namer.name(term.name, term.synonyms)
        self.nodes[term.id] = Node(name, kinds, above - {term.id})

    def lineage(self, ids: tuple[str, ...]) -> set[str]:
        """These concepts and all their ancestors."""
        return {id for parent in ids for id in (parent, *self.nodes[parent].ancestors)}

    def claim(self, name: str, id: str, rank: Rank) -> None:
        """Offer a name for a concept. Acronyms are too ambiguous unless a paper defines them."""
        name = natural_order(name.removesuffix(" (disease)"))
        is_acronym = " " not in name and re.search(r"[A-Z]{2}|\d", name)
        if is_acronym or len(name) < 4 or re.search(r"[,;:()\[\]]| - ", name):
            return
        self.claim_key(name_key(name), id, rank)

    def claim_key(self, key: str, id: str, rank: Rank) -> None:
        """Between equal ranks the broader concept wins: subtypes often list its name as theirs."""

        def strength(claim: tuple[Rank, str]) -> tuple[Rank, int, str]:
            node = self.nodes.get(claim[1])
            return claim[0], len(node.ancestors) if node else 0, claim[1]

        # Names that end in "in" or "to" are scraps of a catalogue, and slow the matcher down.
        words = key.split()
        if key not in self.banned and len(words) <= MAX_WORDS and words[-1] not in STOP_WORDS:
            self.claims[key] = min(self.claims.get(key, (rank, id)), (rank, id), key=strength)

    def owner(self, name: str, weakest: Rank = Rank.VARIANT) -> str | None:
        claim = self.claims.get(name_key(natural_order(name)))
        return claim[1] if claim and claim[0] <= weakest else None

    def has_kind(self, id: str, kind: str) -> bool:
        return id in self.nodes and kind in self.nodes[id].kinds

    def rows(self) -> dict[str, str]:
        """Rows for the named and general concepts and all above."""
        named = {id for _, id in self.claims.values()} & self.nodes.keys()
        named |= set(self.acronyms.values())
        kept = self.lineage((*named, *(id for id, node in self.nodes.items() if node.general)))
        rows = {}
        for id in kept:
            node = self.nodes[id]
            general = "general" if node.general or id not in named else ""
            ancestors = " ".join(sorted(node.ancestors & kept))
            rows[id] = "\t".join([node.name, " ".join(node.kinds), general, ancestors])
        return rows
