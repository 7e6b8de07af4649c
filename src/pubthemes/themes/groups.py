"""Gathering themes into groups that fit on one screen."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import unit_rows
from pubthemes.themes.partition import without_small

_FEWEST, _MOST = 5, 15


def group_themes(profiles: csr_array, sizes: np.ndarray) -> np.ndarray:
    """Each theme's group, numbered by falling number of papers.

    Ward's linkage, on each theme's likeness to every theme, with large themes weighing more.
    """
    count = len(sizes)
    wanted = int(np.clip(round(1.5 * count**0.5), _FEWEST, _MOST))
    likeness = (profiles @ profiles.T).toarray().astype(float)
    values, vectors = np.linalg.eigh(likeness)
    axes = slice(-max(2 * wanted, count // 4), None)
    centres = unit_rows(vectors[:, axes] * np.sqrt(values[axes].clip(0)))
    weights, labels = np.sqrt(np.maximum(sizes, 1)), np.arange(count)
    for _ in range(count - wanted):
        alive = np.unique(labels)
        points, mass = centres[alive], weights[alive]
        squares = (points**2).sum(axis=1)
        cost = (squares[:, None] + squares - 2 * points @ points.T) / (1 / mass[:, None] + 1 / mass)
        np.fill_diagonal(cost, np.inf)
        kept, gone = alive[list(divmod(cost.argmin(), len(alive)))]
        weights[kept] += weights[gone]
        centres[kept] += (centres[gone] - centres[kept]) * weights[gone] / weights[kept]
        labels[labels == gone] = kept
    papers = np.maximum(sizes, 1)
    return without_small(np.repeat(labels, papers), 1)[np.cumsum(papers) - 1]
