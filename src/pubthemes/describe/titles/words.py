"""The word lists in data/, as keys."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import product

from pubthemes.text.tokens import keys_of

Keys = tuple[str, ...]
"""Some words, folded so that plurals and other spellings are equal."""


def lines_of(name: str) -> list[str]:
    """The lines of a list, without its comments."""
    text = files(__package__).joinpath("data", f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _words(name: str) -> list[str]:
    return " ".join(lines_of(name)).split()


def _links() -> Iterator[tuple[Keys, str]]:
    rows = {name: rest.split(", ") for name, rest in (x.split(": ") for x in lines_of("links"))}
    for link, patterns in rows.items():
        for pattern in patterns if link[0] != "{" else ():
            choices = (rows[word] if word[0] == "{" else [word] for word in pattern.split())
            yield from ((keys_of(" ".join(words)), link) for words in product(*choices))


ARTICLES = frozenset({"a", "an", "the"})
STUDIES = frozenset({"study", "trial", "survey", "program"})
FUNCTION_WORDS = frozenset(_words("function-words"))
VERBS = frozenset(_words("verbs"))
FILLER = frozenset(map(keys_of, _words("filler")))
INSIDE_NAMES = frozenset(map(keys_of, _words("inside-names")))
POPULATIONS = frozenset(key for word in _words("populations") for key in keys_of(word))
VAGUE = frozenset(key for word in _words("vague") for key in keys_of(word))
ENDINGS = ("", *_words("endings"))
ADJECTIVE_ENDINGS = tuple(_words("adjective-endings"))
LINKS = dict(_links())
