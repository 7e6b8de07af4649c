"""The word lists in data/, as keys."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import product

from pubthemes.text.tokens import keys_of

Keys = tuple[str, ...]
"""Some words, folded so that plurals and other spellings are equal."""


def _lines(name: str) -> list[str]:
    text = files(__package__).joinpath("data", f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _words(name: str) -> list[str]:
    return " ".join(_lines(name)).split()


def _links() -> Iterator[tuple[Keys, str]]:
    rows = {name: rest.split(", ") for name, rest in (x.split(": ") for x in _lines("links"))}
    for link, patterns in rows.items():
        for pattern in patterns if link[0] != "{" else ():
            choices = (rows[word] if word[0] == "{" else [word] for word in pattern.split())
            yield from ((keys_of(" ".join(words)), link) for words in product(*choices))


ARTICLES = frozenset({"a", "an", "the"})
FUNCTION_WORDS = frozenset(_words("function-words"))
VERBS = frozenset(_words("verbs"))
FILLER = frozenset(map(keys_of, _words("filler")))
INSIDE_NAMES = frozenset(map(keys_of, _words("inside-names")))
VAGUE = frozenset(key for word in _words("vague") for key in keys_of(word))
ENDINGS = ("", *_words("endings"))
ADJECTIVE_ENDINGS = tuple(_words("adjective-endings"))
ASPECTS = {
    keys: row
    for row in (tuple(map(keys_of, line.split(", "))) for line in _lines("aspects"))
    for keys in row
}
"""Each aspect, with all those that mean the same."""
LINKS = dict(_links())
