"""What each paper studied and how, and every other way to divide the papers but their themes."""

from pubthemes.facets.contrast import Distinction, distinctions
from pubthemes.facets.corrections import Correction, correction
from pubthemes.facets.facet import Facet
from pubthemes.facets.reading import studies_of
from pubthemes.facets.study import DESIGNS, ORIGINS, STUDY_FACETS, Study, Value
from pubthemes.facets.table import FacetTable

__all__ = [
    "DESIGNS",
    "ORIGINS",
    "STUDY_FACETS",
    "Correction",
    "Distinction",
    "Facet",
    "FacetTable",
    "Study",
    "Value",
    "correction",
    "distinctions",
    "studies_of",
]
