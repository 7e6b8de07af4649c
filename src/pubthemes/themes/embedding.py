"""The main axes of some papers' TF-IDF."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL
from pubthemes.text.space import main_axes, unit_sparse_rows


def text_axes(weighted: csr_array, rng: np.random.Generator) -> np.ndarray:
    """`encoders.fit_encoder` does this for a set of papers."""
    count = int(np.clip(weighted.shape[0] // 3, 4, 150))
    return main_axes(unit_sparse_rows(weighted), count, rng, 6, SERIAL)
