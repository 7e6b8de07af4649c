"""The steps of build_vocabulary.py."""
