"""The saved form of an analysis, and careful writing of files."""
