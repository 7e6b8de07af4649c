"""What one paper studied and how, with the evidence for each value."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Origin = Literal["types", "mesh", "affiliation", "annotations", "text", "user"]

ORIGINS: dict[Origin, str] = {
    "types": "publication type",
    "mesh": "MeSH heading",
    "affiliation": "first author's affiliation",
    "annotations": "supplied annotations",
    "text": "title and abstract",
    "user": "your correction",
}
STUDY_FACETS = {
    "design": "Study design",
    "species": "Species",
    "age_group": "Age group",
    "sample_size": "Sample size",
    "country": "Country",
    "genes": "Gene or protein",
}
"""The fields of `Study`, which are also columns of papers.csv, and their labels."""
DESIGNS = (
    *("systematic review", "randomised trial", "non-randomised trial", "observational study"),
    *("qualitative study", "case report", "animal study", "in vitro study"),
    *("protocol", "review", "other"),
)
"""In the order of the usual hierarchy of evidence; the last three report no results."""
AGE_GROUPS = ("infant", "child", "adolescent", "adult", "older adult")
UNKNOWN = "unknown"
"""How a user names the lack of a value."""


class Value(NamedTuple):
    """One value of a facet, and why the paper has it."""

    name: str
    """As it is shown. A sample size is written in digits alone."""
    origin: Origin
    words: str = ""
    """What supports it: a publication type, a heading, or words of the text."""
    start: int = -1
    """Where `words` start in `Record.text`; -1 if they stand elsewhere."""


@dataclass(frozen=True, slots=True)
class Study:
    """A facet with no values is unknown. Design, sample size and country have one at most."""

    design: tuple[Value, ...] = ()
    species: tuple[Value, ...] = ()
    age_group: tuple[Value, ...] = ()
    sample_size: tuple[Value, ...] = ()
    country: tuple[Value, ...] = ()
    genes: tuple[Value, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """Several times as quick as a frozen dataclass's way, between processes."""
        return Study, tuple(map(self.values, STUDY_FACETS))

    def values(self, facet: str) -> tuple[Value, ...]:
        """The values of one of `STUDY_FACETS`."""
        return getattr(self, facet)

    def cell(self, facet: str) -> str | int | None:
        """One facet as a table shows it: the sample size is a number, and None if unknown."""
        if facet == "sample_size":
            return int(self.sample_size[0].name) if self.sample_size else None
        return "; ".join([value.name for value in self.values(facet)])

    def cells(self) -> list[str | int | None]:
        """A cell for each of `STUDY_FACETS`."""
        return [self.cell(facet) for facet in STUDY_FACETS]
