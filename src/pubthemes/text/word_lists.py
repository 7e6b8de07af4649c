"""Reads the word lists in a package's data folder."""

import tomllib
from importlib.resources import files


def word_lists(package: str, name: str) -> dict[str, frozenset[str]]:
    """The lists of `data/<name>.toml`, in which each is a string of words between spaces."""
    text = files(package).joinpath("data", f"{name}.toml").read_text("utf-8")
    return {key: frozenset(words.split()) for key, words in tomllib.loads(text).items()}
