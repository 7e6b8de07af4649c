"""NumPy arrays and sparse matrices, which JSON only names."""

import hashlib
import io
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array


def encode(arrays: dict[str, bytes], value: Any) -> Any:
    """What stands for `value` in JSON. The content of an array is added to `arrays`."""
    if isinstance(value, np.ndarray):
        file = io.BytesIO()
        np.save(file, np.ascontiguousarray(value), allow_pickle=False)
        name = f"arrays/{hashlib.sha256(file.getbuffer()).hexdigest()[:20]}.npy"
        arrays[name] = file.getvalue()
        return name
    if isinstance(value, csr_array):
        return {part: getattr(value, part) for part in ("shape", "data", "indices", "indptr")}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"An archive cannot hold a {type(value).__name__}.")


def decode(member: Callable[[str], bytes], kind: type, stored: Any) -> np.ndarray | csr_array:
    """The array or matrix that `stored` names."""
    if kind is not csr_array:
        return _array(member(stored))
    parts = (_array(member(name)) for name in (stored.data, stored.indices, stored.indptr))
    matrix = csr_array(tuple(parts), shape=stored.shape)
    # SciPy's compiled code trusts the indices.
    matrix.check_format(full_check=True)
    return matrix


def _array(content: bytes) -> np.ndarray:
    """NumPy would make room for whatever shape the header claims, so that is checked first."""
    file = io.BytesIO(content)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.kind not in "biuf" or math.prod(shape) * dtype.itemsize != len(content) - file.tell():
        raise ValueError("an array is not what its header says")
    array = np.load(io.BytesIO(content), allow_pickle=False)
    if not np.isfinite(array).all():
        raise ValueError("an array holds something that is no number")
    return np.asarray(array)
