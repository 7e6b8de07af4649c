"""See what a PubMed literature is about: titled themes, diseases and the papers in each."""

__version__ = "0.1.0"
