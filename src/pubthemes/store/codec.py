"""Frozen values to and from JSON, guided by the annotations of their dataclasses.

Arrays do not go into the JSON: it names them, and they are stored beside it. Decoding builds only
the types that the annotations name, so no file can make it run code.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array

Fetch = Callable[[str], np.ndarray]
Decoder = Callable[[Any, Fetch], Any]


def encode(value: object, store: Callable[[np.ndarray], str]) -> bytes:
    """`value` as JSON. `store` keeps an array and gives it a name."""

    def simpler(item: Any) -> Any:
        kind: type = type(item)
        if is_dataclass(kind):
            return {name: getattr(item, name) for name in _field_names(kind)}
        if isinstance(item, np.ndarray):
            return store(item)
        if isinstance(item, csr_array):
            return {part: getattr(item, part) for part in ("shape", "data", "indices", "indptr")}
        if isinstance(item, np.generic):
            return item.item()
        if isinstance(item, Mapping):
            return dict(item)
        raise TypeError(f"An archive cannot hold a {type(item).__name__}.")

    return json.dumps(value, default=simpler, separators=(",", ":")).encode("ascii")


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.init)


def field_types(kind: type) -> dict[str, Any]:
    """The stored fields of a dataclass, with their annotations."""
    hints = get_type_hints(kind)
    return {name: hints[name] for name in _field_names(kind)}


@cache
def decoder(kind: Any) -> Decoder:
    """A function from parsed JSON to a `kind`. It raises TypeError or ValueError on a misfit."""
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if kind in (str, int, bool):
        return lambda value, _: _checked(value, kind)
    if kind is float:
        return lambda value, _: float(_checked(value, int | float))
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        present = decoder(next(option for option in arguments if option is not NoneType))
        return lambda value, fetch: None if value is None else present(value, fetch)
    if origin is tuple and arguments[-1] is ...:
        item = decoder(arguments[0])
        return lambda value, fetch: tuple([item(part, fetch) for part in _checked(value, list)])
    if origin is tuple:
        items = [decoder(argument) for argument in arguments]
        return lambda value, fetch: tuple(
            decode(part, fetch) for decode, part in zip(items, _checked(value, list), strict=True)
        )
    if origin in (Mapping, dict) and arguments[0] is str:
        entry = decoder(arguments[1])
        return lambda value, fetch: {k: entry(v, fetch) for k, v in _checked(value, dict).items()}
    if origin is np.ndarray:
        return lambda value, fetch: fetch(_checked(value, str))
    if origin is csr_array:
        return _sparse
    if isinstance(kind, type) and is_dataclass(kind):
        parts = {name: decoder(hint) for name, hint in field_types(kind).items()}
        return lambda value, fetch: kind(
            **{name: parts[name](part, fetch) for name, part in _checked(value, dict).items()}
        )
    raise NotImplementedError(f"An archive cannot hold a {kind}.")


def _checked(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"found a {type(value).__name__} out of place")
    return value


def _sparse(value: Any, fetch: Fetch) -> csr_array:
    parts = tuple(fetch(value[part]) for part in ("data", "indices", "indptr"))
    matrix = csr_array(parts, shape=tuple(value["shape"]))
    # SciPy's compiled code trusts the indices.
    matrix.check_format(full_check=True)
    return matrix
