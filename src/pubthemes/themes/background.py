"""How common a word is in PubMed at large."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

RAREST = 0.001
"""A word that is not listed, or a concept, is taken to be in this share of PubMed's papers."""


def in_pubmed(keys: Sequence[str]) -> np.ndarray:
    """The share of PubMed's abstracts that have each key."""
    listed = _listed()
    return np.array([listed.get(key, RAREST) for key in keys])


@cache
def _listed() -> dict[str, float]:
    text = files("pubthemes.themes").joinpath("background.tsv").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return {key: int(per_10_000) / 10_000 for key, per_10_000 in rows}
