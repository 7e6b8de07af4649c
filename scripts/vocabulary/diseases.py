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
# Synonyms include organs ("pituitary gland"), traits ("social cognition") and acronyms that spell
# a word ("settle"). A real name has a word that says something is wrong.
_sounds_like_a_disease = re.compile(
    r"(?i)(?:itis|itides|[^s]i[ac]s?|[oaey]s[ie]s|[a-z]{3}sias?|omas?|omata|pathy|pathies|ism|"
    r"trophy|somy|plasms?|megaly|dactyly|cephaly|celes?|lepsy|rrh?o?ea|rrhage|pno?ea|edema|pox|"
    r"ile|toxicity|cation|mus|ness|ency|encies)\b"
    r"|\b(?:dis[eoalt]|dys|mal|hyp[eo]|syndrom|cancer|tumou?r|infect|defect|anomal|abnormal|fever|"
    r"palsy|pain|injur|fail|loss|lesion|cyst|polyp|ulcer|nevus|seizure|retard|impair|degenerat|"
    r"delet|duplicat|poison|toxic|intoler|allerg|asthma|diabet|fistul|aneurysm|abscess|block|"
    r"obstruct|occlus|infarct|stroke|headache|migraine|cataract|lupus|depress|fibrillat|cleft|"
    r"absence|attack|spectrum|sequence|inflamm|obes|tremor|chorea|rickets|gout|goit|eczema|"
    r"angina|embol|reflux|perforat|error|resistan|addict|abuse|stone|spasm|arrest|regurgit|prolapse|stature|delay|immuno|covid)"
).search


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
            draft.claim(term.name, term.id, Rank.SUPPLEMENT)
            for synonym in filter(_sounds_like_a_disease, (name, *term.synonyms)):
                draft.claim(synonym, term.id, Rank.SUPPLEMENT_SYNONYM)
    _add_mondo(draft, sources)


def _claim_entry_terms(draft: Draft, term: Term, lower_case: list[str]) -> None:
    for name in (term.name, *term.synonyms):
        draft.claim(name, term.id, Rank.ENTRY_TERM)
        if re.fullmatch("[A-Z]{5,}", name):  # Long enough to mean one thing, as "CADASIL" does.
            draft.acronyms[name] = term.id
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
        if _sounds_like_a_disease(term.name) or same[id] == id:
            draft.claim(term.name, same[id], Rank.MONDO_LABEL)
        for synonym in filter(_sounds_like_a_disease, term.synonyms):
            draft.claim(synonym, same[id], Rank.SYNONYM)


def _in_mesh(draft: Draft, sources: Sources, term: Term) -> str | None:
    """The MeSH concept that has the same name, or else the one that Mondo links to."""
    linked = [id for id in sources.mondo_to_mesh.get(term.id, ()) if id in draft.nodes]
    # MeSH has one concept for the cancers and carcinomas of a site, as authors do.
    as_tumor = re.sub(
        r"^(?:malignant )?(.+) (?:cancer|carcinoma|neoplasm)$", r"\1 cancer", term.name
    )
    named = draft.owner(term.name, Rank.SUPPLEMENT)
    return named or min(linked, default=None) or draft.owner(as_tumor, Rank.SUPPLEMENT)
