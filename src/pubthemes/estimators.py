"""Thin scikit-learn estimators, for `clone`, `Pipeline` and grid search."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from pubthemes.api.analysis import Analysis
from pubthemes.api.arguments import Columns, PapersLike
from pubthemes.api.functions import analyze, cluster_diseases
from pubthemes.concepts.finder import Finder
from pubthemes.export.tables import Assignment
from pubthemes.pipeline.diseases import cluster_scores
from pubthemes.records import Record
from pubthemes.review.assign import assign, theme_scores
from pubthemes.settings import Settings
from pubthemes.sources import as_records

_DEFAULTS = Settings()


class _Estimator(ClusterMixin, TransformerMixin, BaseEstimator):
    """Labels are positions in `ids_`, and -1 for a paper that is placed nowhere."""

    columns: Columns | None

    def fit(self, X: PapersLike, y: Any = None, **given: Any) -> Self:
        """Analyses the papers. Sets `analysis_`, `ids_`, and `labels_` with one for each row.

        `given` may hold `embeddings`, which a pipeline then cuts into folds with the papers.
        """
        records = self._records(X)
        self.analysis_, self.ids_ = self._analyze(records, self.get_params() | given)
        self.labels_ = self.predict(records)
        return self

    def predict(self, X: PapersLike) -> np.ndarray:
        """Each paper's label."""
        check_is_fitted(self)
        position = {id: index for index, id in enumerate(self.ids_)}
        placed = assign(self.analysis_.result, self._records(X), self.analysis_.workspace.context())
        return np.array([position.get(self._id_of(paper), -1) for paper in placed], np.intp)

    def transform(self, X: PapersLike) -> np.ndarray:
        """Papers by `ids_`: how well each fits, from 0 to 1."""
        check_is_fitted(self)
        return self._scores(self._records(X))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The names of the columns that `transform` gives."""
        check_is_fitted(self)
        return np.array(self.ids_, object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.dict = tags.input_tags.one_d_array = True
        return tags

    def _records(self, X: PapersLike) -> list[Record]:
        return as_records(X, columns=self.columns)

    def _analyze(
        self, records: list[Record], options: dict[str, Any]
    ) -> tuple[Analysis, list[str]]:
        raise NotImplementedError

    def _id_of(self, paper: Assignment) -> str:
        raise NotImplementedError

    def _scores(self, records: list[Record]) -> np.ndarray:
        raise NotImplementedError


class ThemeClusterer(_Estimator):
    """Clusters papers into themes. The parameters are those of `pubthemes.analyze`."""

    def __init__(
        self,
        method: str = _DEFAULTS.method,
        *,
        detail: float = _DEFAULTS.detail,
        runs: int = _DEFAULTS.runs,
        n_themes: int | None = None,
        stop_words: Sequence[str] = (),
        seed_themes: Mapping[str, Sequence[str]] | None = None,
        titler: str | None = None,
        embeddings: Any = None,
        seed: int = _DEFAULTS.seed,
        columns: Columns | None = None,
        jobs: int | None = None,
    ) -> None:
        self.method = method
        self.detail = detail
        self.runs = runs
        self.n_themes = n_themes
        self.stop_words = stop_words
        self.seed_themes = seed_themes
        self.titler = titler
        self.embeddings = embeddings
        self.seed = seed
        self.columns = columns
        self.jobs = jobs

    def _analyze(
        self, records: list[Record], options: dict[str, Any]
    ) -> tuple[Analysis, list[str]]:
        analysis = analyze(records, **options)
        return analysis, [theme.id for theme in analysis.themes]

    def _id_of(self, paper: Assignment) -> str:
        return paper.placement.theme

    def _scores(self, records: list[Record]) -> np.ndarray:
        return theme_scores(self.analysis_.result, records, self.analysis_.workspace.context())


class DiseaseClusterer(_Estimator):
    """Clusters papers by disease. The parameters are those of `pubthemes.cluster_diseases`."""

    def __init__(
        self,
        k: int | None = _DEFAULTS.k,
        *,
        scheme: str = _DEFAULTS.scheme,
        kinds: Sequence[str] = _DEFAULTS.kinds,
        threshold: float | None = _DEFAULTS.threshold,
        seed: int = _DEFAULTS.seed,
        columns: Columns | None = None,
    ) -> None:
        self.k = k
        self.scheme = scheme
        self.kinds = kinds
        self.threshold = threshold
        self.seed = seed
        self.columns = columns

    def _analyze(
        self, records: list[Record], options: dict[str, Any]
    ) -> tuple[Analysis, list[str]]:
        analysis = cluster_diseases(records, **options)
        return analysis, [cluster.id for cluster in analysis.disease_clusters]

    def _id_of(self, paper: Assignment) -> str:
        return paper.disease_cluster

    def _scores(self, records: list[Record]) -> np.ndarray:
        result = self.analysis_.result
        assert result.diseases
        return cluster_scores(result.diseases, records, finder=Finder(result.entries))
