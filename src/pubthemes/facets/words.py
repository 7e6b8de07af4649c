"""Words as the facets see them."""

import re
from collections.abc import Callable, Container

from pubthemes.text.batch import Batch, Tokens
from pubthemes.text.tokens import HYPHENS, chunk_words, memo

NUMBER = "0"
"""The form of every number in digits."""
_DIGITS = re.compile(r"^\d+(?:[.,]\d+)*(?![^\W_])")


def unhyphenated(chunk: str) -> list[str]:
    """The words and marks of a chunk, so that "double-blind" is "double blind"."""
    return [word for word in chunk_words(chunk) if word not in HYPHENS]


@memo
def form_of(word: str) -> str:
    """Lower case. Plurals are kept, as "trials" and "trial" say different things."""
    form = word.lower().replace("randomis", "randomiz")
    return _DIGITS.sub(NUMBER, form) if form[0].isdigit() else form


def facet_words(batch: Batch) -> Tokens:
    """The words of a batch as `unhyphenated` gives them."""
    return batch.words.without(_is_hyphen)


def with_forms(forms: Callable[[], Container[str]]) -> Callable[[Batch], list[list[int]]]:
    """A search for the positions of the words that have one of some forms, which load late."""

    def has_one(word: str) -> bool:
        return form_of(word) in forms()

    return lambda batch: (words := batch.once(facet_words)).positions(words.where(has_one))


def _is_hyphen(word: str) -> bool:
    return word in HYPHENS
