"""Skip-gram vectors of words and terms, and from them the vector of each concept."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from pubthemes.diseases.phrases import as_term
from pubthemes.errors import TooFewPapersError
from pubthemes.progress import SILENT, Progress
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import fold

DIMENSIONS = 300
MIN_COUNT = 5
MOST_PASSES = 10
_TOKENS_READ = 6_000_000
"""A text gets as many passes as it takes to read this many tokens, and at least one."""


@dataclass(frozen=True)
class Vectors:
    """Vectors by token. The words of a term are joined by underscores."""

    row_of: Mapping[str, int]
    matrix: np.ndarray
    vocabulary: int
    """The size of the whole vocabulary, of which a file is read only for the part needed."""


def train(
    papers: Iterable[Sequence[str]],
    background: Iterable[Sequence[str]],
    keep: set[str],
    seed: int,
    progress: Progress = SILENT,
) -> Vectors:
    """Train skip-gram on each paper's tokens, less the stop words that are not in `keep`.

    The background comes first and the papers last. Mixed, a large background would drown what
    these papers say of their own concepts. The mean is subtracted, because in a small corpus all
    vectors share one direction and so every concept looks like every other.
    """
    from gensim import models

    class Ticker(models.callbacks.CallbackAny2Vec):
        def on_epoch_end(self, model: models.Word2Vec) -> None:
            progress.advance()

    # The cache also leaves one string per distinct token in memory.
    @cache
    def useful(token: str) -> str:
        return token if token in keep or not (token.isdigit() or fold(token) in STOP_WORDS) else ""

    own, earlier = (
        [list(filter(None, map(useful, paper))) for paper in text] for text in (papers, background)
    )
    # A second worker would make the order of updates, and so the vectors, vary from run to run.
    model = models.Word2Vec(vector_size=DIMENSIONS, sg=1, min_count=MIN_COUNT, workers=1, seed=seed)
    model.build_vocab(own + earlier)
    if len(model.wv) < 2:
        raise TooFewPapersError(
            "There is too little text to train vectors on. Add background papers, "
            "load vectors from a file, or use the ontology scheme."
        )
    for name, text in (("the background", earlier), ("the papers", own)):
        if tokens := sum(map(len, text)):
            passes = int(np.clip(round(_TOKENS_READ / tokens), 1, MOST_PASSES))
            progress.stage(f"Training vectors on {name}", passes)
            # gensim warns that a second training starts at the first one's learning rate.
            model.min_alpha_yet_reached = model.alpha
            model.train(text, total_examples=len(text), epochs=passes, callbacks=[Ticker()])
    matrix = model.wv.vectors
    return Vectors(model.wv.key_to_index, matrix - matrix.mean(axis=0), len(matrix))


def tokens_of(phrase: str, scheme: str) -> list[str]:
    """The tokens whose vectors make up a phrase's."""
    return phrase.split() if scheme == "word" else [as_term(phrase)]


def concept_vectors(phrases: Sequence[str], vectors: Vectors, scheme: str) -> np.ndarray:
    """Each phrase's vector: the sum of its words' (Equation 1), or its own (Equation 2).

    A phrase with a token that has no vector gets zeros. Summing the rest would make
    "Menkes disease" and "Krabbe disease" the same concept.
    """
    result = np.zeros((len(phrases), vectors.matrix.shape[1]), dtype=np.float32)
    for index, phrase in enumerate(phrases):
        tokens = tokens_of(phrase, scheme)
        if all(token in vectors.row_of for token in tokens):
            result[index] = vectors.matrix[[vectors.row_of[token] for token in tokens]].sum(axis=0)
    return result
