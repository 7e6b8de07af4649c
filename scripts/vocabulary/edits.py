"""Applies edits.toml: the decisions that no source makes."""

import tomllib
from pathlib import Path
from typing import Any

from pubthemes.concepts.compounds import ANY_DISEASE, LACKS
from pubthemes.concepts.vocabulary import HEAD, NOTHING
from pubthemes.concepts.words import is_acronym, key_set, name_key

from .draft import Draft, Rank

Edits = dict[str, Any]

# After a site, these name a condition of their own: "retinal malformation".
CONDITIONS = key_set(
    "failure insufficiency malformation defect deficit degeneration disturbance "
    "hypoplasia dysplasia aplasia agenesis dystrophy obstruction occlusion weakness enlargement "
    "syndrome perforation"
)


def read_edits() -> Edits:
    return tomllib.loads(Path(__file__).with_name("edits.toml").read_text("utf-8"))


def items(listing: str) -> list[str]:
    """The parts of a list with semicolons."""
    return [" ".join(item.split()) for item in listing.split(";") if item.strip()]


def apply_edits(draft: Draft, edits: Edits) -> None:
    def id_of(name: str) -> str:
        """A concept, by its MeSH heading or else by any of its names."""
        id = draft.by_heading[name].id if name in draft.by_heading else draft.owner(name)
        if id not in draft.nodes:
            raise SystemExit(f"edits.toml: the sources have no concept {name!r}")
        return id

    def ids(key: str) -> set[str]:
        return set(map(id_of, items(edits[key])))

    for heading, kind in edits["more_concepts"].items():
        term = draft.by_heading[heading]
        draft.add_descriptor(term, tuple(kind.split()), ("D",))
        draft.claim(heading, term.id, Rank.HEADING)
    for heading, members in edits["classes"].items():
        for member in map(id_of, items(members)):
            draft.nodes[member].ancestors |= draft.lineage((id_of(heading),))
    for id in ids("general") | ids("not_concepts"):
        draft.nodes[id].general = True
    draft.bodily |= ids("bodily")
    named = {id_of(heading): items(names) for heading, names in edits["names"].items()}
    for heading, name in edits["preferred"].items():
        draft.nodes[id_of(heading)].name = name
        named.setdefault(id_of(heading), []).append(name)

    branches = ids("not_concepts_nor_below")
    unnamed = ids("not_concepts") | branches
    unnamed |= {id for id, node in draft.nodes.items() if node.ancestors & branches}
    draft.banned = set(map(name_key, items(edits["not_names"])))
    draft.claims = {
        key: claim
        for key, claim in draft.claims.items()
        if key not in draft.banned and claim[1] not in unnamed
    }

    for phrase in items(edits["hiding"]):
        draft.claims[name_key(phrase)] = (Rank.EDIT, NOTHING)
    for head in ANY_DISEASE | CONDITIONS | LACKS:
        draft.claims[head] = (Rank.EDIT, HEAD)
    for id, names in named.items():
        for name in names:
            if is_acronym(name) and name.isalnum():
                draft.acronyms[name] = id
            else:
                draft.claims[name_key(name)] = (Rank.EDIT, id)
