"""Applies edits.toml: the decisions that no source makes."""

import tomllib
from pathlib import Path

from pubthemes.concepts.vocabulary import NOTHING
from pubthemes.concepts.words import name_key

from .draft import Draft, Rank


def apply_edits(draft: Draft) -> None:
    edits = tomllib.loads(Path(__file__).with_name("edits.toml").read_text("utf-8"))

    def ids(headings: list[str]) -> set[str]:
        return {draft.by_heading[heading].id for heading in headings}

    unnamed = ids(edits["not_concepts"])
    branches = ids(edits["not_concepts_nor_below"])
    unnamed |= branches | {id for id, node in draft.nodes.items() if node.ancestors & branches}
    draft.banned = {name_key(name) for name in edits["not_names"]}
    draft.claims = {
        key: claim
        for key, claim in draft.claims.items()
        if key not in draft.banned and claim[1] not in unnamed
    }
    for id in ids(edits["general"]):
        draft.nodes[id].general = True
    for phrase in edits["hiding"]:
        draft.claim_key(name_key(phrase), NOTHING, Rank.EDIT)
    for heading, names in edits["names"].items():
        for name in names:
            draft.claim_key(name_key(name), draft.by_heading[heading].id, Rank.EDIT)
    for heading, name in edits["preferred"].items():
        id = draft.by_heading[heading].id
        draft.nodes[id].name = name
        draft.claim_key(name_key(name), id, Rank.EDIT)
