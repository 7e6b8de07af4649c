"""The three weighting schemes of Shah and Luo, and the vectors behind two of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.diseases import vector_files
from pubthemes.diseases.phrases import of_kinds, terms, words
from pubthemes.diseases.vectors import MIN_COUNT, Vectors, concept_vectors, tokens_of, train
from pubthemes.errors import InputError, TooFewPapersError, UsageError
from pubthemes.progress import Progress
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.document import documents

WITH_VECTORS = ("word", "term")


@dataclass(frozen=True)
class VectorSource:
    """Vectors are read from `file`, or else trained on the papers and the `background`."""

    file: Path | None = None
    background: Sequence[Record] = field(default=(), repr=False)
    save_to: Path | None = None

    def check(self, schemes: Sequence[str], threshold: float | None = None) -> None:
        """Refuse, before any work is done, what would be ignored or could not be done."""
        given = self.file or self.background or self.save_to or threshold is not None
        if given and not {*schemes} & {*WITH_VECTORS}:
            raise UsageError(
                f"The {' and '.join(schemes)} scheme uses no vectors, background or threshold. "
                "Choose the word or term scheme, or leave them out."
            )
        if self.file and (self.background or self.save_to):
            raise UsageError(
                "Vectors from a file are not trained, so they take no background papers "
                "and are not saved again."
            )
        if {*schemes} & {*WITH_VECTORS} and not self.file and not find_spec("gensim"):
            raise UsageError(
                "Training vectors needs the gensim package, which is installed with pubthemes on "
                "Python 3.11 to 3.13 only. Use one of those, load vectors from a file, or choose "
                "the ontology or tfidf scheme."
            )
        if self.save_to:
            vector_files.check_writable(self.save_to)


TRAINED = VectorSource()


def phrase_vectors(
    phrases: Sequence[str],
    records: Sequence[Record],
    settings: Settings,
    source: VectorSource,
    finder: Finder,
    progress: Progress,
) -> tuple[np.ndarray, int]:
    """A vector for each phrase, zeros where it has none, and the size of their vocabulary."""
    scheme = settings.scheme
    needed = {token for phrase in phrases for token in tokens_of(phrase, scheme)}
    if source.file:
        progress.stage("Reading vectors")
        vectors = vector_files.load(source.file, needed)
    else:
        vectors = _trained(needed, records, settings, source, finder, progress)
    matrix = concept_vectors(phrases, vectors, scheme)
    having = [phrase for phrase, row in zip(phrases, matrix, strict=True) if row.any()]
    if not having and source.file:
        raise InputError(f"{source.file} has a vector for none of these papers' concepts.")
    if not having:
        raise TooFewPapersError(
            f"No concept occurs {MIN_COUNT} times, which its vector needs. Add background papers, "
            "load vectors from a file, or use the ontology scheme."
        )
    if source.file and scheme == "term" and " " in "".join(phrases) and " " not in "".join(having):
        progress.note(
            f"{source.file} has no terms of several words, such as breast_cancer, so only one-word "
            "concepts have associations. The word scheme suits such a file."
        )
    return matrix, vectors.vocabulary


def _trained(
    needed: set[str],
    records: Sequence[Record],
    settings: Settings,
    source: VectorSource,
    finder: Finder,
    progress: Progress,
) -> Vectors:
    progress.stage("Reading text for the vectors")
    rng = np.random.default_rng(settings.seed)

    def tokens(papers: Sequence[Record]) -> Iterator[list[str]]:
        # The order owes nothing to that of the files.
        ordered = sorted(papers, key=lambda paper: paper.text)
        for paper in documents(map(ordered.__getitem__, rng.permutation(len(ordered)))):
            if settings.scheme == "word":
                yield words(paper.text)
            else:
                yield terms(paper.record, of_kinds(finder.mentions(paper), settings.kinds))

    vectors = train(tokens(records), tokens(source.background), needed, settings.seed, progress)
    if source.save_to:
        vector_files.save(vectors, source.save_to)
    return vectors
