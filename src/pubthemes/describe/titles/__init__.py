"""Titles for themes and their groups, taken from the papers' own words."""

from pubthemes.describe.titles.choose import Title, title_groups, title_themes, warm_up

__all__ = ["Title", "title_groups", "title_themes", "warm_up"]
