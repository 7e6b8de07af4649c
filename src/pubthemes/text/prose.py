"""The words of titles and abstracts that say what the papers are about."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter

import numpy as np

from pubthemes.text.batch import Batch
from pubthemes.text.boilerplate import clean_title, without_markup
from pubthemes.text.document import Document, Documents
from pubthemes.text.language import english_part
from pubthemes.text.numbering import Numbering, substitute
from pubthemes.text.spellings import Span, spell


def prose(documents: Documents, spellings: Numbering) -> tuple[np.ndarray, np.ndarray]:
    """The tokens of each title and abstract, and their edges.

    What is boilerplate, negated or in another language is left out. The few texts that need more
    than that, such as one in capitals, are rewritten and tokenised again.
    """
    parts = 2 * len(documents)
    spans: list[list[Span]] = []
    rewritten: list[str] = []
    order = np.arange(parts)
    for part, (document, kept) in enumerate((d, k) for d in documents for k in _kept_spans(d)):
        text = " , ".join([document.text[start:end] for start, end in kept])
        plain = english_part(clean_title(text)) if part % 2 == 0 else text
        plain = plain.lower() if plain.isupper() and " " in plain else plain
        if plain == text and without_markup(text) == text:
            offset = documents.batch.words.text_starts.item(document.number)
            spans.append([(offset + start, offset + end) for start, end in kept])
        else:
            spans.append([])
            order[part] = parts + len(rewritten)
            rewritten.append(plain)
    tokens, edges = spell(documents.batch.words, spans, spellings)
    others, other_edges = spelled(rewritten, spellings)
    return substitute(
        order, np.append(tokens, others), np.append(edges, len(tokens) + other_edges[1:])
    )


def spelled(texts: list[str], spellings: Numbering) -> tuple[np.ndarray, np.ndarray]:
    """The same for whole texts."""
    words = Batch(list(map(without_markup, texts))).words
    return spell(words, [[span] for span in pairwise(words.text_starts.tolist())], spellings)


def _kept_spans(document: Document) -> tuple[list[Span], list[Span]]:
    """Those of the title and of the abstract."""
    title, negated = [(0, document.title_end)], document.negated
    abstract = [each[:2] for each in document.sentences if not (each.boilerplate or each.foreign)]
    if not negated:
        return title, abstract
    return list(_without(negated, title)), list(_without(negated, abstract))


def _without(gaps: list[Span], spans: list[Span]) -> Iterator[Span]:
    """What is left of the spans. Both lists are in order."""
    for start, end in spans:
        first = bisect_right(gaps, start, key=itemgetter(1))
        for opening, closing in gaps[first : bisect_left(gaps, (end,))]:
            if start < opening:
                yield start, opening
            start = closing
        if start < end:
            yield start, end
