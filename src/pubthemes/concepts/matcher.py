"""From a paper's text to the places where it names a concept."""

from pubthemes.concepts.compounds import compounds
from pubthemes.concepts.lookup import listed_names, without_body_substances
from pubthemes.concepts.mentions import Place
from pubthemes.concepts.senses import built_in_senses, without_other_senses
from pubthemes.concepts.short_forms import with_short_forms
from pubthemes.concepts.vocabulary import Vocabulary
from pubthemes.concepts.words import Passage, Span


def match(passage: Passage, vocabulary: Vocabulary) -> list[Place]:
    """The paper's mentions in reading order. The cost is linear in the length of its text."""
    spans = listed_names(passage, vocabulary)
    spans = compounds(spans, passage, vocabulary)
    spans = with_short_forms(spans, passage, vocabulary)
    spans = without_other_senses(spans, passage, vocabulary, built_in_senses())
    spans = without_body_substances(spans, passage, vocabulary)
    return _places(spans, passage)


def match_listed(passage: Passage, vocabulary: Vocabulary) -> list[Place]:
    """Only the listed names and their abbreviations: the other rules are for diseases and drugs."""
    spans = listed_names(passage, vocabulary)
    return _places(with_short_forms(spans, passage, vocabulary), passage)


def _places(spans: list[Span], passage: Passage) -> list[Place]:
    places, text = [], passage.text
    for first, last, id in sorted(set(spans)):
        start, end = passage.start(first), passage.end(last)
        places.append((start + (text[start] in "'’"), end - (text[end - 1] in "'’"), id))
    return places
