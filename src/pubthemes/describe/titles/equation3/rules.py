"""Rules (i) to (iv) of section 2.3 in Kim, Yeganova and Wilbur: which spans may be a title."""

from pubthemes.describe.titles.equation3.parse import Parse, Tag

MAX_WORDS = 20

_BAD_STARTS = frozenset({Tag.CONJUNCTION, Tag.VERB, Tag.PREPOSITION, Tag.SYMBOL})
_BAD_ENDS = _BAD_STARTS | {Tag.DETERMINER, Tag.ADJECTIVE}
_LEANING_PRONOUNS = frozenset(
    {"her", "his", "its", "my", "our", "their", "your", "that", "what", "which", "who", "whose"}
)
_BAD_CHARACTERS = frozenset('/;:?!()[]{}"“”=<>|–—')


def keeps_noun_phrases_whole(parse: Parse, span: range) -> bool:
    """(i) A noun phrase is totally inside or outside."""
    return not any(
        phrase.start < cut < phrase.stop
        for phrase in parse.noun_phrases
        for cut in (span.start, span.stop)
    )


def starts_well(parse: Parse, span: range) -> bool:
    """(ii) No conjunction, verb, preposition or symbol comes first."""
    return parse.tags[span[0]] not in _BAD_STARTS


def ends_well(parse: Parse, span: range) -> bool:
    """(ii) None of those comes last, nor a determiner, an adjective or a pronoun that leans on."""
    last = span[-1]
    return parse.tags[last] not in _BAD_ENDS and parse.tokens[last].lower() not in _LEANING_PRONOUNS


def has_clean_edges(parse: Parse, span: range) -> bool:
    """(iii) Neither "-" nor "." is at either end."""
    return parse.tokens[span[0]][0] not in "-." and parse.tokens[span[-1]][-1] not in "-."


def has_plain_characters(parse: Parse, span: range) -> bool:
    """(iii) There is no "/", ";", ":" or other mark that breaks a phrase."""
    tokens = parse.tokens[span.start : span.stop]
    return _BAD_CHARACTERS.isdisjoint("".join(tokens)) and {".", "-", "--"}.isdisjoint(tokens)


def holds_heads_of_prepositions(parse: Parse, span: range) -> bool:
    """(iv) The word that a preposition depends on is inside too."""
    return all(head in span for preposition, head in parse.heads.items() if preposition in span)


def keeps_between_whole(parse: Parse, span: range) -> bool:
    """(iv) "between A and B" is not cut between A and B."""
    words = [token.lower() for token in parse.tokens]
    for between in (at for at, word in enumerate(words) if word == "between"):
        if "and" in words[between:]:
            conjunction = words.index("and", between)
            if between in span and conjunction + 1 not in span:
                return False
    return True


RULES = (
    keeps_noun_phrases_whole,
    starts_well,
    ends_well,
    has_clean_edges,
    has_plain_characters,
    holds_heads_of_prepositions,
    keeps_between_whole,
)


def is_candidate(parse: Parse, span: range) -> bool:
    """Whether a span passes every rule."""
    return all(rule(parse, span) for rule in RULES)
