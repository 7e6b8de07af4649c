"""Treatments: MeSH's therapies, operations and drug classes, and the chemicals that are drugs."""

import re

from .draft import Draft, Node, Rank
from .sources import Drug, Sources, Term

PROCEDURES = ("E02", "E03", "E04", "F04.754")
BRANCHES = ("D", *PROCEDURES)
DRUG_CLASSES = ("D27.505.519", "D27.505.696", "D27.505.954", "D20.215.894")
# Elements, hormones, enzymes, sugars, fats, amino acids, proteins and nucleotides are mostly
# measured, not given. One counts as a drug only if patients are prescribed it.
IN_THE_BODY = ("D01", "D06", "D08", "D09", "D10", "D12", "D13", "D20", "D23", "D25")
# Stems of international nonproprietary names, with the drug class that each announces.
STEMS = {
    "olol": "Adrenergic beta-Antagonists",
    "pril": "Angiotensin-Converting Enzyme Inhibitors",
    "sartan": "Angiotensin Receptor Antagonists",
    "dipine": "Calcium Channel Blockers",
    "vastatin": "Hydroxymethylglutaryl-CoA Reductase Inhibitors",
    "gliflozin": "Sodium-Glucose Transporter 2 Inhibitors",
    "gliptin": "Dipeptidyl-Peptidase IV Inhibitors",
    "prazole": None,
    "lisib": "Protein Kinase Inhibitors",
    "zomib": "Proteasome Inhibitors",
    "triptan": "Serotonin 5-HT1 Receptor Agonists",
    "tinib": "Protein Kinase Inhibitors",
    "rafenib": "Protein Kinase Inhibitors",
    "ciclib": "Protein Kinase Inhibitors",
    "parib": "Poly(ADP-ribose) Polymerase Inhibitors",
    "coxib": "Cyclooxygenase 2 Inhibitors",
    "xaban": "Factor Xa Inhibitors",
    "cillin": "Anti-Bacterial Agents",
    "floxacin": "Anti-Bacterial Agents",
    "vir": "Antiviral Agents",
    "platin": "Antineoplastic Agents",
    "taxel": "Antineoplastic Agents",
    "rubicin": "Antineoplastic Agents",
    "mab": None,
    "leucel": None,
    "mycin": None,
    "parin": None,
    "glutide": None,
    "bine": None,
}
_NEW_DRUG = re.compile(r"[a-z]{3,}(?:mab|tinib|ciclib|parib|lisib|gliflozin|glutide|leucel)")


def add_treatments(draft: Draft, sources: Sources) -> None:
    for term in sources.descriptors.values():
        if term.under(*BRANCHES) and term.id not in draft.nodes:
            draft.add_descriptor(term, ("treatment",), BRANCHES)
            if term.under(*PROCEDURES, *DRUG_CLASSES):
                _claim(draft, term)
    chemicals = _chemicals_by_name(draft, sources)
    # The newest drugs are in MeSH before any list of drugs has them.
    by_stem = [Drug(name, (), False, False) for name in chemicals if _NEW_DRUG.fullmatch(name)]
    for drug in [*sources.drugs, *by_stem]:
        term = chemicals.get(drug.name)
        if term and _is_drug(drug, term, sources):
            _add_drug(draft, drug, term)


def _chemicals_by_name(draft: Draft, sources: Sources) -> dict[str, Term]:
    terms = [term for term in sources.descriptors.values() if term.under("D")]
    terms += [term for term in sources.supplements.values() if term.id not in draft.nodes]
    by_name: dict[str, Term] = {}
    for term in terms:
        by_name.setdefault(term.name.lower(), term)
    for term in terms:
        # MeSH often heads a drug by its salt: "Erlotinib Hydrochloride".
        if salt := re.fullmatch(r"(\w{6,}) (\w+ate|\w+ide|sodium|calcium)", term.name.lower()):
            by_name.setdefault(salt[1], term)
        for synonym in term.synonyms:
            by_name.setdefault(synonym.lower(), term)
    return by_name


def _is_drug(drug: Drug, term: Term, sources: Sources) -> bool:
    filed = [term, *(sources.descriptors[id] for id in term.parents if id in sources.descriptors)]
    if drug.prescribed or drug.name.endswith(tuple(STEMS)):
        return True
    return drug.in_drugbank and not any(each.under(*IN_THE_BODY) for each in filed)


def _add_drug(draft: Draft, drug: Drug, term: Term) -> None:
    if term.id not in draft.nodes:
        parents = tuple(id for id in term.parents if id in draft.nodes)
        name = draft.namer.name(term.name, term.synonyms)
        draft.nodes[term.id] = Node(name, ("treatment",), draft.lineage(parents))
    node = draft.nodes[term.id]
    if node.name.lower().startswith(f"{drug.name} "):
        node.name = node.name[: len(drug.name)]
    for stem, heading in STEMS.items():
        if heading and drug.name.endswith(stem):
            node.ancestors |= draft.lineage((draft.by_heading[heading].id,))
    _claim(draft, term)
    draft.claim(drug.name, term.id, Rank.SUPPLEMENT)
    if drug.prescribed or term.trees:
        for name in drug.synonyms:
            if re.fullmatch("[a-z]{7,}", name) and not draft.namer.is_ordinary(name):
                draft.claim(name, term.id, Rank.SYNONYM)


def _claim(draft: Draft, term: Term) -> None:
    draft.claim(draft.nodes[term.id].name, term.id, Rank.ENTRY_TERM)
    for name in (term.name, *term.synonyms):
        is_code = re.fullmatch(r"\w{1,3}[ -][\d -]+", name)  # "A 10" is also "a 10% rise"
        is_formula = re.search(r"\d[-,(]", name) and name.count("-") >= 2
        if not is_code and not is_formula:
            draft.claim(name, term.id, Rank.SUPPLEMENT)
