"""Finding themes with no titles, report or files, for the benchmarks that fit many times."""

from functools import cache

import numpy as np
import score
from common import read

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import Workers, one_blas_thread
from pubthemes.progress import SILENT
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes


@cache
def theme_set(data, name):
    return read(data / "themes" / f"{name}.jsonl.gz")


def features_of(records):
    return Features.of(records, Finder().table(records))


def fit(features, **settings):
    with one_blas_thread():
        return fit_themes(features, Settings(**settings), Workers(), SILENT)


def mesh_scores(records, labels):
    """The independent scorer's agreement with MeSH, over the papers that have an abstract."""
    rows = [row for row, record in enumerate(records) if record.abstract]
    themes = np.array([str(label) if label >= 0 else "" for label in labels[rows]])
    headings = [{"mesh": records[row].mesh} for row in rows]
    return score.mesh_agreement(headings, themes, dict.fromkeys(themes, ""))
