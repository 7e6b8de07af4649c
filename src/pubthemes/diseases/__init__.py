"""Clusters of papers by the diseases, symptoms or treatments that they mention."""
