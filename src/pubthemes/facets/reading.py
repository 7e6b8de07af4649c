"""Reads a paper's study from its record and its text."""

from collections.abc import Iterable

from pubthemes.facets.ages import read_ages
from pubthemes.facets.country import read_country
from pubthemes.facets.design import SURE, read_design, tempered
from pubthemes.facets.genes import read_genes
from pubthemes.facets.indexing import Indexing
from pubthemes.facets.sample_size import read_sample_size
from pubthemes.facets.scan import Scan
from pubthemes.facets.species import read_species
from pubthemes.facets.study import Study, Value
from pubthemes.facets.study_kind import shipped_model
from pubthemes.records import Record
from pubthemes.text.document import Document, documents

_FINER = {
    "review": ("systematic review", "protocol"),
    "systematic review": ("protocol",),
    "randomised trial": ("protocol",),
    "non-randomised trial": ("randomised trial", "protocol"),
}
"""A type, and the designs that it is also given to. Embase types every review "Review"."""
_BEYOND_HEADINGS = ("review", "systematic review", "protocol", "case report", "randomised trial")
_NOT_OF_PEOPLE = ("animal study", "in vitro study")


def studies_of(papers: Iterable[Record | Document]) -> list[Study]:
    """What each paper studied and how. None depends on the others."""
    chances = shipped_model().chances
    return [_study(Scan(each), each.share_of(chances)) for each in documents(papers)]


def _study(scan: Scan, chances: dict[str, float]) -> Study:
    """The record's own indexing comes before the text."""
    indexing, chances = Indexing(scan.document.record), tempered(scan, chances)
    design = _design(indexing, read_design(scan, chances))
    name = design[0].name if design else ""
    if name in ("", "review", "systematic review", "other"):
        of_people = chances["human"] + chances["case"] > SURE or scan.count("people") > 1
    else:
        of_people = name not in _NOT_OF_PEOPLE
    return Study(
        design=design,
        species=indexing.species() or read_species(scan, name, of_people),
        age_group=indexing.ages() or (read_ages(scan, name) if of_people else ()),
        sample_size=read_sample_size(scan, name),
        country=read_country(scan.document.record),
        genes=read_genes(scan),
    )


def _design(indexing: Indexing, read: tuple[Value, ...]) -> tuple[Value, ...]:
    """Types come first. Headings tell the method, so they yield to a review, a case or a trial."""
    stated = read[0].name if read else ""
    if typed := indexing.typed_design():
        return read if stated in _FINER.get(typed[0].name, ()) else typed
    headed = indexing.headed_design()
    if headed and headed[0].name == "animal study" and stated == "in vitro study":
        return read  # Cells that come from an animal get its headings.
    return (
        read if not headed or (stated in _BEYOND_HEADINGS and stated != headed[0].name) else headed
    )
