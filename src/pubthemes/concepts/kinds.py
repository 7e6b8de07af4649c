"""The one table of the kinds of concept."""

from typing import Literal, NamedTuple

from pubthemes.text.tokens import fold


class Kind(NamedTuple):
    """What the product does with the concepts of one kind. Every kind is also a facet."""

    name: str
    shapes_themes: bool
    """Its concepts are features beside the words."""
    title_role: Literal["condition", "intervention"] | None
    """Its place in a title such as "<intervention> for <condition>"."""


KINDS = {
    kind.name: kind
    for kind in (
        Kind("disease", shapes_themes=True, title_role="condition"),
        Kind("symptom", shapes_themes=True, title_role="condition"),
        Kind("treatment", shapes_themes=True, title_role="intervention"),
        Kind("gene", shapes_themes=False, title_role=None),
        Kind("species", shapes_themes=False, title_role=None),
    )
}
CLINICAL_KINDS = tuple(name for name, kind in KINDS.items() if kind.shapes_themes)
"""The kinds of the built-in vocabulary."""


def kind_named(name: str) -> Kind:
    """The kind of this name. One that a user's vocabulary brings is a facet and nothing more."""
    return KINDS.get(name) or Kind(name, shapes_themes=False, title_role=None)


def kind_spelled(typed: str) -> str:
    """The name of a kind as a user wrote it, in lower case and without a plural's "s"."""
    name = " ".join(typed.lower().split())
    last = name.rpartition(" ")[2]
    return name[:-1] if last.endswith("s") and fold(last) == fold(last[:-1]) else name
