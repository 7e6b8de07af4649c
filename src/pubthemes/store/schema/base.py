"""What the stored types are made of."""

from typing import Annotated

from msgspec import Meta, Struct


class Stored(Struct, forbid_unknown_fields=True, gc=False):
    """Unknown fields are refused, so a working field with no stored twin fails the first save."""


Count = Annotated[int, Meta(ge=0, lt=2**53)]
Share = Annotated[float, Meta(ge=0, le=1)]
Number = Annotated[float, Meta(gt=-1e300, lt=1e300)]
"""Neither NaN nor infinite."""
Day = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")]
Array = Annotated[str, Meta(pattern=r"^arrays/\w+\.npy$")]
"""The name of the member that holds a NumPy array."""


class Sparse(Stored):
    """A matrix in compressed sparse rows."""

    shape: tuple[Count, Count]
    data: Array
    indices: Array
    indptr: Array
