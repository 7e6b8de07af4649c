"""What each paper studied, and the user's corrections, as stored."""

from typing import Literal

from pubthemes.store.schema.base import Stored

Value = tuple[str, Literal["types", "mesh", "affiliation", "annotations", "text", "user"], str, int]


class Study(Stored):
    design: list[Value]
    species: list[Value]
    age_group: list[Value]
    sample_size: list[Value]
    country: list[Value]
    genes: list[Value]


class Correction(Stored):
    paper: str
    facet: Literal["design", "species", "age_group", "sample_size", "country", "genes"]
    value: str
