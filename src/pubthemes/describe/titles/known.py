"""What the built-in vocabulary knows about a phrase."""

from functools import lru_cache

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key


@lru_cache(maxsize=1 << 14)
def concept_of(phrase: str) -> Concept | None:
    """The concept that the whole phrase names."""
    vocabulary = built_in()
    id = vocabulary.index.get(name_key(phrase), "")
    return vocabulary.concept(id) if id in vocabulary else None


def shortest_name(phrase: str) -> str:
    """The phrase, unless its concept's standard name is an acronym such as "COVID-19"."""
    concept = concept_of(phrase)
    return concept.name if concept and concept.name.isupper() else phrase


def kind_of(phrase: str) -> str:
    """Whether a phrase ends in a "treatment" or a "disease"; empty if it ends in neither."""
    while phrase:
        if concept := concept_of(phrase):
            return "treatment" if "treatment" in concept.kinds else "disease"
        phrase = phrase.partition(" ")[2]
    return ""


def is_kind_of(phrase: str, broader: str) -> bool:
    """Whether the vocabulary has one phrase under the other."""
    concept, family = concept_of(phrase), concept_of(broader)
    return concept is not None and family is not None and family.id in concept.ancestors
