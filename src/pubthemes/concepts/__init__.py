"""Mentions of diseases, symptoms and treatments, and the vocabulary that names them."""
