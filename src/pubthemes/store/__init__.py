"""The saved form of an analysis, and careful writing of files."""

PARTS_ABOVE = 150_000
"""The most papers that an analysis on a cluster holds whole, unless the user says otherwise."""
