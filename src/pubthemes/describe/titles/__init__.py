"""Titles for themes, sub-themes and groups, taken from the papers' own words."""

from pubthemes.describe.titles.titler import Titler, check_titler
from pubthemes.describe.titles.types import Title

__all__ = ["Title", "Titler", "check_titler"]
