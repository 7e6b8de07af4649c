"""Holding the false discovery rate when every theme is tested."""

import numpy as np


def benjamini_hochberg(p_values: np.ndarray) -> np.ndarray:
    """The adjusted p-values. scipy.stats has this too, but takes 0.5 s to import."""
    order = np.argsort(p_values)
    scaled = p_values[order] * (len(order) / np.arange(1, len(order) + 1))
    adjusted = np.empty_like(scaled)
    adjusted[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted
