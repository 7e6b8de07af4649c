"""What is said of a theme that follows from its papers, and so changes when they do."""

from dataclasses import dataclass

from pubthemes.describe.findings import Finding
from pubthemes.describe.queries import Query
from pubthemes.describe.reading import Reading


@dataclass(frozen=True)
class Summary:
    """What a theme's papers found, which to read first, and how to find more in PubMed."""

    findings: tuple[Finding, ...] = ()
    read_first: tuple[Reading, ...] = ()
    query: Query | None = None
