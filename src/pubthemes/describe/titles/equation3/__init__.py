"""The titles of section 2.3 in Kim, Yeganova and Wilbur: the best stretch of a paper's title."""

from pubthemes.describe.titles.equation3.grammar import load_parser
from pubthemes.describe.titles.equation3.score import equation_3_titles

__all__ = ["equation_3_titles", "load_parser"]
