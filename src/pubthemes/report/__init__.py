"""A result as one offline web page."""

from pubthemes.report.page import render

__all__ = ["render"]
