"""Titles for themes, sub-themes and groups, taken from the papers' own words."""

from pubthemes.describe.titles.groups import Headings
from pubthemes.describe.titles.titler import OTHER, Titler, check_titler
from pubthemes.describe.titles.types import Title

__all__ = ["OTHER", "Headings", "Title", "Titler", "check_titler"]
