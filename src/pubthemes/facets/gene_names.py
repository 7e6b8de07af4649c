"""The table of gene and protein names, which `scripts/build_genes.py` makes."""

import gzip
import re
from bisect import bisect_left
from functools import cache, reduce
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from pubthemes.facets.scan import word_list
from pubthemes.facets.words import unhyphenated
from pubthemes.text.tokens import HYPHENS, memo

CLEAR, DOUBTFUL, AMBIGUOUS = range(3)
"""How far a name can be trusted: anywhere, in a paper on molecules, or where a text vouches."""
_GREEK = {"α": "alpha", "β": "beta", "ß": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon"}
_GREEK |= {"ζ": "zeta", "θ": "theta", "κ": "kappa", "μ": "mu", "σ": "sigma"}
_LETTERS = str.maketrans({**_GREEK, **dict.fromkeys(HYPHENS, "")})
_GREEK_NAMES = tuple(_GREEK.values())
_MEMBER = re.compile(rf"type|\w{{0,2}}|iii|\w?\d\w*|{'|'.join(_GREEK_NAMES)}")
"""A word that tells one member of a family from another."""
_DRUG = re.compile(r"(?:[iy]cin|zocin|otocin|oxacin|cillin|sporin|platin|astatin|cerin|parin)$")


class GeneName(NamedTuple):
    """What a key of the table stands for."""

    symbol: str
    """HGNC's symbol, or FamPlex's name of a family. Empty if the key only begins longer ones."""
    doubt: int
    is_word: bool
    """It is written in lower case, as "insulin" is and a symbol is not."""
    following: frozenset[str]
    """The keys of the words that come next in longer names."""


@memo
def word_key(word: str) -> str:
    """What spellings share: "TNF-α" is "tnfalpha". "CD4+" is CD4, but "Ca2+" is not CA2."""
    key = word.lower()
    if key.isascii() and key.isalnum():
        return key.replace("tumour", "tumor")
    key = key.rstrip("+") if len(key) > 4 or key.startswith("cd") else key
    return key.replace("tumour", "tumor").translate(_LETTERS)


def word_keys(name: str) -> list[str]:
    """The keys of a name's words."""
    return list(map(word_key, chain.from_iterable(map(unhyphenated, name.split()))))


def extended(key: str, word: str) -> str:
    """A key with one more word. "IL 6" is "IL-6", and "NF kappa B" is "NF-κB"."""
    is_suffix = word[0].isdigit() or word.startswith(_GREEK_NAMES)
    if len(word) == 1 and not is_suffix:  # "Protein S" is not "proteins".
        is_suffix = len(key) < 5 or key.endswith(_GREEK_NAMES) or not key[-5:].isalpha()
    return key + word if is_suffix else f"{key} {word}"


def name_key(name: str) -> str:
    """What the spellings of a whole name share."""
    return reduce(extended, word_keys(name) or [""])


@memo
def look_up(key: str) -> GeneName | None:
    """The name with this key, if the table has it."""
    if not (cells := _cells(key)):
        return None
    symbol, flags, *following = cells
    return GeneName(symbol, int(flags[0]), "w" in flags, frozenset(following))


@memo
def name_of(text: str) -> GeneName | None:
    """The name that these words are, if they are one."""
    found = look_up(name_key(text))
    return found if found and found.symbol else None


@memo
def is_protein_name(text: str) -> bool:
    """Whether words end as the name of a protein does, such as in "receptor 2" or "kinase"."""
    words = [word for word in re.split(r"[\s,-]+", text.lower()) if not _MEMBER.fullmatch(word)]
    last = words[-1] if words else ""
    if last in word_list("no protein") or _DRUG.search(last):
        return False
    return last in word_list("ends a protein") or last.endswith(("ase", "in", "gen"))


def gene_named(name: str) -> str | None:
    """The symbol that a name such as "PD-L1", or an id such as "NCBIGene:7157", stands for."""
    if name.startswith("NCBIGene:"):
        return next(iter(_cells(f"@{name.partition(':')[2]}")), None)
    return found.symbol if (found := name_of(name)) else None


def gene_id(symbol: str) -> str:
    """Such as "HGNC:11998" for TP53, and "FPLX:ERK" for that family."""
    return next(iter(_cells(f"#{symbol}")), symbol)


def _cells(key: str) -> list[str]:
    lines, opening = _lines(), f"{key}\t"
    line = lines[bisect_left(lines, opening, 0, len(lines) - 1)]
    return line.split("\t")[1:] if line.startswith(opening) else []


@cache
def _lines() -> list[str]:
    """Sorted, so that the table is searched as it is and needs no dictionary built."""
    packed = files(__package__).joinpath("data/genes.tsv.gz").read_bytes()
    return gzip.decompress(packed).decode().split("\n")
