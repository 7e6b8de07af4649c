"""The scale on which a paper is about a subject."""

import numpy as np
from scipy.sparse import csr_array

IN_TITLE, REPEATED, MENTIONED = 20, 12, 4
"""A paper's weight for a phrase in its title, more than once in its abstract, or once there.

Its words apart give three quarters of that, and a synonym or narrower concept gives half. So a
weight above `REPEATED` shows that the title has the phrase or its words.
"""


def paper_weights(
    counts: csr_array, in_title: csr_array, untitled: np.ndarray, repeats: int = 2
) -> csr_array:
    """From papers' counts of some subjects. So many `repeats` in an abstract stress one."""
    data = np.where(counts.data >= repeats, np.uint8(REPEATED), np.uint8(MENTIONED))
    if untitled.any():
        # With no title, a paper can only stress a subject by saying it again and again.
        data[np.repeat(untitled, np.diff(counts.indptr)) & (counts.data > repeats)] = IN_TITLE
    in_text = csr_array((data, counts.indices, counts.indptr), counts.shape)
    marks = np.full(in_title.nnz, IN_TITLE, np.uint8)
    return in_text.maximum(csr_array((marks, in_title.indices, in_title.indptr), counts.shape))
