"""A set of papers, with all that themes are found from and described by."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.parallel import SERIAL, Workers
from pubthemes.records import Record
from pubthemes.text.corpus import Corpus, build_corpus
from pubthemes.text.phrases import LONGEST
from pubthemes.text.stream import Stream
from pubthemes.themes.matrix import FeatureMatrix, feature_matrix, min_df
from pubthemes.themes.stop_words import StopWords, find_stop_words
from pubthemes.themes.weighted import WeightedPapers


@dataclass(frozen=True)
class Features:
    """Papers, with their terms, concepts and any embeddings in the same order."""

    records: Sequence[Record]
    corpus: Corpus
    """It has no term that `stop_words` blocks."""
    concepts: ConceptTable
    stop_words: StopWords = field(default_factory=StopWords)
    embeddings: np.ndarray | None = None
    """The user's, with a row of zeros for a paper that has none."""

    @classmethod
    def of(
        cls,
        records: Sequence[Record],
        concepts: ConceptTable,
        stream: Stream | None = None,
        *,
        stop_words: Sequence[str] = (),
        embeddings: np.ndarray | None = None,
        longest: int = LONGEST,
        workers: Workers = SERIAL,
    ) -> "Features":
        """For papers whose concepts are known, and perhaps their words."""
        corpus = build_corpus(
            stream or records, min_df(len(records)), longest=longest, workers=workers
        )
        stopped = find_stop_words(stop_words, corpus, concepts)
        return cls(records, stopped.removed_from(corpus), concepts, stopped, embeddings)

    def __reduce__(self) -> tuple[object, ...]:
        """Of what is cached, which is most of the memory, only `values` goes along."""
        parts = self.records, replace(self.corpus), self.concepts, self.stop_words, self.embeddings
        return Features, parts, {"values": self.values} if "weighted" in vars(self) else None

    @cached_property
    def matrix(self) -> FeatureMatrix:
        """The counts that themes are found from."""
        return self.stop_words.masked(feature_matrix(self.corpus, self.concepts))

    @cached_property
    def weighted(self) -> WeightedPapers:
        """The same as TF-IDF."""
        return WeightedPapers(self.matrix, self.embeddings)

    @cached_property
    def values(self) -> csr_array:
        """Those of `weighted`, which sub-themes are found from."""
        return self.weighted.values
