"""Titles for themes and their groups, taken from the papers' own words."""

from pubthemes.describe.titles.choose import title_groups, title_themes, warm_up
from pubthemes.describe.titles.titler import Titler, check_titler
from pubthemes.describe.titles.types import Title

__all__ = ["Title", "Titler", "check_titler", "title_groups", "title_themes", "warm_up"]
