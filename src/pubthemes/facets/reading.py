"""Reads a paper's study from its record and its text."""

from pubthemes.facets.indexing import indexed_ages
from pubthemes.facets.study import Study
from pubthemes.text.document import Document


def study_of(document: Document) -> Study:
    """What the paper studied and how. The record's own indexing comes before the text."""
    return Study(age_group=indexed_ages(document.record))
