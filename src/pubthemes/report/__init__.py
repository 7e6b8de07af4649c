"""The front end: one offline page, which the app serves too and adds its controls to."""

from pubthemes.report.page import app_page, render

__all__ = ["app_page", "render"]
