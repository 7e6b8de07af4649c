"""The noun phrase by which some papers call a term."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.describe.titles import filler, growth, proper
from pubthemes.describe.titles.evidence import even_sample
from pubthemes.describe.titles.known import concept_of
from pubthemes.describe.titles.library import USES_READ, Library, Use
from pubthemes.describe.titles.parse import Parser, Tag
from pubthemes.describe.titles.sentence import sentence_of
from pubthemes.describe.titles.spelling import Speller
from pubthemes.describe.titles.tagger import TAKE_AN_OBJECT

_ENOUGH_USES = 8
_PROPER_FITNESS = 0.75
_UNWIELDY_WORDS = 5
_PLURAL_VOTES = 4
_SLACK = {
    (True, True): (0.7, 0.7),
    (True, False): (0.7, 0.45),
    (False, True): (0.4, 0.4),
    (False, False): (0.3, 0.3),
}
"""The share of uses that may have a word before or after, by (is known, is several words)."""
_UNFINISHED = re.compile(r"/|[^e]ed$")
_ADJECTIVE = re.compile(r"[a-z]+(?:ic|ive|ese|ous)")
_COINED = re.compile(r"[A-Z]{3}[A-Z\d-]*|[A-Z][a-z]+-[A-Z][a-z]+")
"""A name such as "CRISPR" or "Syst-Eur" is a noun, though papers mostly put it before another."""
_NOMINAL = frozenset({Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER})


@dataclass(frozen=True)
class Name:
    """A whole noun phrase."""

    text: str
    words: tuple[str, ...]
    paper: str
    """The id of a paper that has it."""
    fitness: float
    """From 0 to 1: lower if the papers seldom use it bare, or in just this form."""


def name_of(library: Library, column: int, papers: np.ndarray, about: np.ndarray) -> Name | None:
    """None for a fragment such as "ventricular". `about` is each paper's aboutness of the term."""
    ranked = papers[np.argsort(-about, kind="stable")[: np.count_nonzero(about)]]
    headed = even_sample(papers[about == 1], USES_READ)
    uses = library.uses_in_titles(column, headed)
    # The corpus also counts a long form where a title has only its abbreviation.
    spelled_out = (len(uses) + 1) / (sum(bool(library.title(p).tokens) for p in headed) + 1)
    if len(uses) < _ENOUGH_USES:
        read = {use.sentence.record.id for use in uses}
        more = library.uses_in_abstracts(column, ranked)
        uses += [use for use in more if use.sentence.record.id not in read]

    grown = growth.completed(uses)
    whole = [use for use in grown if not any(map(use.sentence.splits_token, use[1:]))]
    if not whole:
        return None
    use = _best_spelled(whole)
    speller = Speller(library.records[paper].abstract for paper in ranked[:USES_READ].tolist())
    if speller.is_proper(use.text) or speller.is_proper(library.corpus.labels[column]):
        return _proper_name(library.uses_in_abstracts(column, ranked))
    short = library.short_forms.get(" ".join(use.words), column)
    if len(use.words) >= _UNWIELDY_WORDS and short != column:
        abbreviated = len(library.uses_in_titles(short, ranked[:USES_READ]))
        if abbreviated > spelled_out * len(headed):
            return name_of(library, short, papers, about)
    if len(use.words) > growth.MOST_WORDS or filler.has_filler(use.words):
        return None

    text = speller.respell(use.text, use.sentence.text)
    fitness = (spelled_out * len(grown) / len(uses)) ** 0.5
    long_form = library.corpus.long_forms.get(use.words[0], "")
    if _COINED.fullmatch(text) and (study := proper.study_word(grown, long_form)):
        text = f"{text} {study}"
    elif not (text.isupper() and _COINED.fullmatch(text)):
        fitness *= _wholeness(text, use, grown, library.parser)
    return Name(text, use.words, use.sentence.record.id, fitness) if fitness else None


def _proper_name(uses: Sequence[Use]) -> Name | None:
    runs = proper.in_full(uses)
    if len(runs) < 2 or len(runs[0].tokens) > growth.MOST_WORDS:
        return None
    use = _best_spelled(runs)
    text = f"{use.text} {proper.study_word(runs)}".rstrip()
    fitness = _PROPER_FITNESS * (len(runs) / len(uses)) ** 0.5
    return Name(text, use.words, use.sentence.record.id, fitness)


def _wholeness(text: str, use: Use, uses: Sequence[Use], parser: Parser) -> float:
    """How well a phrase stands alone; 0 unless it is a noun phrase."""
    concept, opens, closes = concept_of(text), growth.opens(uses), growth.closes(uses)
    if not concept and (
        closes < growth.LEAST_FREE or (opens < growth.LEAST_FREE and len(use.words) > 1)
    ):
        return 0
    if text.lower() in TAKE_AN_OBJECT:
        return 0
    if concept and _ADJECTIVE.fullmatch(text) and not concept.name.lower().endswith(text):
        return 0  # The vocabulary also lists a disease's adjective: "obese", "epileptic".
    if not concept and closes < 0.6 and text.endswith(("ous", "ical", "ular", "ive")):
        return 0
    # The tagger takes many a drug for an adjective, so the papers' usage can overrule it.
    surely_noun = _is_plural(use) or closes > (0.5 if concept else 0.75)
    if _UNFINISHED.search(text) or not (surely_noun or _is_tagged_as_noun_phrase(text, parser)):
        return 0
    before, after = _SLACK[concept is not None, len(use.words) > 1]
    return min(1.0, before + opens) * min(1.0, after + closes)


def _best_spelled(uses: Sequence[Use]) -> Use:
    """The commonest spelling where the phrase is a head, as that has the natural number."""
    heads = [use for use in uses if filler.may_follow(use.sentence.word(use.stop))] or uses
    votes, exact = Counter(u.text.lower() for u in heads), Counter(u.text[1:] for u in uses)
    counted = sum(u.sentence.word(u.start - 1) in ("a", "an") for u in heads)
    # A title names a class ("oncolytic viruses"), but a disease is one thing ("headache").
    concept = concept_of(uses[0].text)
    plural = 1 if concept and "disease" in concept.kinds else _PLURAL_VOTES * (1 + counted)

    def support(use: Use) -> tuple[int, int]:
        return votes[use.text.lower()] * (plural if _is_plural(use) else 1), exact[use.text[1:]]

    return max(heads, key=support)


def _is_plural(use: Use) -> bool:
    ending = use.text[-2:]
    return (
        ending[-1] == "s" and ending[0] not in "'’" and not use.words[-1].endswith(ending.lower())
    )


def _is_tagged_as_noun_phrase(text: str, parser: Parser) -> bool:
    parse = parser(("the", *sentence_of(text).tokens))
    *modifiers, (_, head) = list(zip(parse.tokens, parse.tags, strict=True))[1:]
    return (
        head in (Tag.NOUN, Tag.NUMBER)
        and parse.tags[1] is not Tag.NUMBER
        and all(t in _NOMINAL or w in growth.JOINERS or w.endswith("ed") for w, t in modifiers)
    )
