"""How well clusters agree with known labels (Equations 6 and 7 of Shah and Luo, corrected)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.errors import InputError


@dataclass(frozen=True)
class Category:
    """How well one label is recovered when every cluster takes its majority's label."""

    label: str
    papers: int
    precision: float
    """The purity of the clusters that took this label."""
    recall: float
    f1: float


@dataclass(frozen=True)
class Agreement:
    """Scores over the labelled papers. One that is in no cluster counts as wrong."""

    papers: int
    placed: float
    purity: float
    inverse_purity: float
    """Equation 7 as printed: the share of papers in their label's largest cluster."""
    f1: float
    """The mean over the categories."""
    nmi: float
    """With the unplaced papers as one more cluster."""
    categories: tuple[Category, ...]


def check_labelled(labels: Sequence[str]) -> None:
    """Refuse papers of which none has a label."""
    if not any(labels):
        raise InputError('Purity and F1 need a "label" on the papers, and none of these has one.')


def agreement(labels: Sequence[str], clusters: Sequence[str]) -> Agreement:
    """Compare each paper's cluster with its label. An empty string means that it has none."""
    from sklearn.metrics import normalized_mutual_info_score

    check_labelled(labels)
    pairs = [pair for pair in zip(labels, clusters, strict=True) if pair[0]]
    names, truth = np.unique([label for label, _ in pairs], return_inverse=True)
    ids, found = np.unique([cluster for _, cluster in pairs], return_inverse=True)
    everything = np.zeros((len(ids), len(names)))
    np.add.at(everything, (found, truth), 1)
    table, sizes = everything[ids != ""], everything.sum(axis=0)

    majority = table.argmax(axis=1)
    right = np.bincount(majority, table.max(axis=1), len(names))
    claimed = np.bincount(majority, table.sum(axis=1), len(names))
    f1 = 2 * right / (claimed + sizes)
    scores = np.column_stack([right / np.maximum(claimed, 1), right / sizes, f1]).tolist()
    return Agreement(
        papers=len(pairs),
        placed=float(table.sum() / len(pairs)),
        purity=float(right.sum() / len(pairs)),
        inverse_purity=float(table.max(axis=0, initial=0).sum() / len(pairs)),
        f1=float(f1.mean()),
        nmi=float(normalized_mutual_info_score(truth, found)),
        categories=tuple(
            Category(str(name), int(size), *own)
            for name, size, own in zip(names, sizes, scores, strict=True)
        ),
    )
