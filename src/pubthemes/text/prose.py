"""The words of titles and abstracts that say what the papers are about."""

from itertools import pairwise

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
    title = [(0, document.title_end)]
    abstract = [each[:2] for each in document.sentences if not (each.boilerplate or each.foreign)]
    for first, last in document.negated:
        spans = title if first < document.title_end else abstract
        before = [(start, min(end, first)) for start, end in spans if start < first]
        spans[:] = before + [(max(start, last), end) for start, end in spans if last < end]
    return title, abstract
