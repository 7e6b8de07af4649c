"""Measures of an analysis: coherence, agreement with MeSH and labels, trends, and the map."""
