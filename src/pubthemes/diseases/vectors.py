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
EPOCHS = (3, 10)
"""The fewest and most passes; between them, as many as it takes to read `_TOKENS_READ`."""
_TOKENS_READ = 20_000_000


@dataclass(frozen=True)
class Vectors:
    """Vectors by token. The words of a term are joined by underscores."""

    row_of: Mapping[str, int]
    matrix: np.ndarray
    vocabulary: int
    """The size of the whole vocabulary, of which a file is read only for the part needed."""


def train(
    papers: Iterable[Sequence[str]], keep: set[str], seed: int, progress: Progress = SILENT
) -> Vectors:
    """Train skip-gram on each paper's tokens, less the stop words that are not in `keep`.

    The mean is subtracted, because in a small corpus all vectors share one direction and so
    every concept looks like every other.
    """
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Ticker(CallbackAny2Vec):
        def on_epoch_end(self, model: Word2Vec) -> None:
            progress.advance()

    # The cache also leaves one string per distinct token in memory.
    @cache
    def useful(token: str) -> str:
        return token if token in keep or not (token.isdigit() or fold(token) in STOP_WORDS) else ""

    sentences = [list(filter(None, map(useful, paper))) for paper in papers]
    # A second worker would make the order of updates, and so the vectors, vary from run to run.
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, min_count=MIN_COUNT, workers=1, seed=seed)
    model.build_vocab(sentences)
    if len(model.wv) < 2:
        raise TooFewPapersError(
            "There is too little text to train vectors on. Add background papers, "
            "load vectors from a file, or use the ontology scheme."
        )
    epochs = int(np.clip(round(_TOKENS_READ / model.corpus_total_words), *EPOCHS))
    progress.stage("Training vectors", epochs)
    model.train(sentences, total_examples=len(sentences), epochs=epochs, callbacks=[Ticker()])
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
