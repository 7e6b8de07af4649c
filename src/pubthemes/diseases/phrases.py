"""The concepts of Shah and Luo: each phrase as written, with its synonyms kept apart."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.mentions import Concept, Mention
from pubthemes.concepts.table import ConceptTable
from pubthemes.records import Record
from pubthemes.text.document import documents

_WORD = re.compile(r"[^\W_]+(?:'s\b)?")


def words(text: str) -> list[str]:
    """Lower-case words, spelled as in published vector files: plurals are not folded."""
    return _WORD.findall(text.lower().replace("’", "'"))


def phrase(text: str) -> str:
    """The form in which two writings of a phrase are compared."""
    return " ".join(words(text))


def as_term(text: str) -> str:
    """A phrase as the single token that Equation 2 learns a vector for."""
    return "_".join(words(text))


def of_kinds(mentions: Iterable[Mention], kinds: Collection[str]) -> list[Mention]:
    """The affirmed mentions of these kinds, in order; of two that overlap, the first or longer."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        clear = not kept or mention.start >= kept[-1].end
        if mention.kind in kinds and not mention.negated and clear and words(mention.text):
            kept.append(mention)
    return kept


def terms(record: Record, mentions: Iterable[Mention]) -> list[str]:
    """The paper's words, with each mention (as `of_kinds` gives them) joined into one token."""
    text, tokens, done = record.text, [], 0
    for mention in mentions:
        tokens += [*words(text[done : mention.start]), as_term(mention.text)]
        done = mention.end
    return tokens + words(text[done:])


def phrase_table(records: Sequence[Record], finder: Finder, kinds: tuple[str, ...]) -> ConceptTable:
    """Counts of each paper's mentions, in a table whose concepts are phrases."""
    in_text, in_title = [], []
    written: Counter[tuple[str, str]] = Counter()
    for document in documents(records):
        mentions = of_kinds(finder.mentions(document), kinds)
        keys = [phrase(mention.text) for mention in mentions]
        in_text.append(keys)
        in_title.append(keys[: sum(mention.start < document.title_end for mention in mentions)])
        written.update(zip(keys, (mention.text for mention in mentions), strict=True))
    commonest = dict(sorted(written, key=lambda pair: (written[pair], pair)))
    return ConceptTable.tally(in_text, in_title, lambda key: Concept(key, commonest[key], kinds))


def length_counts(table: ConceptTable) -> dict[int, int]:
    """How many distinct phrases have each number of words (Figure 1)."""
    return dict(sorted(Counter(len(concept.id.split()) for concept in table.concepts).items()))
