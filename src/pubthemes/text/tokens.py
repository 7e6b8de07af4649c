"""What counts as a word in biomedical text, and which spellings are the same word."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

HYPHENS = "-‐‑‒–−"
_GREEK = {
    "α": "alpha", "β": "beta", "ß": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon",
    "ζ": "zeta", "η": "eta", "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu",
    "σ": "sigma", "τ": "tau", "ω": "omega",
}  # fmt: skip

# A hyphen stays inside a name (IL-6, PD-L1, TNF-α, SARS-CoV-2, 5-FU) and splits a compound of
# ordinary words, so that "beta-blocker" and "beta blocker" are the same phrase.
TOKEN = re.compile(
    rf"""
    \d+(?:[.,]\d+)+(?![^\W_]|[{HYPHENS}][^\W\d_])
    | (?i:anti|non|pre|post)(?=[{HYPHENS}])
    | (?:\d+(?:[.,]\d+)*[{HYPHENS}](?=[^\W\d_]))?
      [^\W_]+
      (?:[{HYPHENS}]
         (?: [^\W\d_]{{0,3}}\d[^\W_]* | [A-Z] | [α-ωß] | (?i:alpha|beta|gamma|kappa)
           | κB | [A-Za-z]+[A-Z](?=[{HYPHENS}]\d{{1,2}}(?![^\W_])) )
         (?![^\W_])
      )*
      (?:\+(?![+]?\d|/[{HYPHENS}]))*
    """,
    re.VERBOSE,
)

_LETTERS = str.maketrans({**_GREEK, **dict.fromkeys(HYPHENS, "")})
IRREGULAR = {
    "children": "child", "women": "woman", "men": "man", "mice": "mouse", "feet": "foot",
    "teeth": "tooth", "bacteria": "bacterium", "mycobacteria": "mycobacterium", "fungi": "fungus",
    "nuclei": "nucleus", "stimuli": "stimulus", "loci": "locus", "emboli": "embolus",
    "thrombi": "thrombus", "bronchi": "bronchus", "nevi": "nevus", "calculi": "calculus",
    "criteria": "criterion", "phenomena": "phenomenon", "mitochondria": "mitochondrion",
    "indices": "index", "matrices": "matrix", "varices": "varix", "testes": "testis",
    "sera": "serum", "ganglia": "ganglion", "crises": "crisis", "calves": "calf",
    "ageing": "aging", "grey": "gray", "programme": "program", "programmes": "program",
}  # fmt: skip
NOT_PLURAL = frozenset(
    "diabetes herpes species series measles mumps rabies scabies caries ascites feces pancreas "
    "lens bias news always perhaps whereas does has was its yes gas thus various graves "
    "erysipelas pons biceps triceps quadriceps forceps psoas themselves".split()
)
BRITISH = re.compile(
    r"(?:(?<=h)|(?<=p)|(?<=an)|(?<=gyn)|(?<=leuk)|(?<=c)|(?<=f)|^)ae(?=[cdmnstz]|tio)"
    r"|ae(?=mi[ac])|(?:^|(?<=f)|(?<=rrh)|(?<=pn)|(?<=^c)|(?<=ymph)|(?<=gastro))oe(?=[adlst])"
)
ENDINGS = tuple(
    (re.compile(pattern), ending)
    for pattern, ending in [
        (r"(?<=...)ies$", "y"),
        (r"(?:(?<=ly)|(?<=asta)|(?<=the)|(?<=[bcmnt]o)(?<=.....)|(?<=[be]ro)|(?<=cho))ses$", "sis"),
        (r"(?:(?<=ss)|(?<=x)|(?<=sh)|(?<=[^a]ch)|(?<=oach)|(?<=[lnrt]us))es$", ""),
        (r"(?<=[^sui])s$", ""),
        (r"(?<=...[lr]a)e$", ""),
    ]
)
SPELLINGS = tuple(
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"(?<=..[^hftpyc])our(?=$|al|ed|ing|able|igen)", "or"),
        (r"(?<=...[lmnrt][iy])s(?=(?:e|ed|ing|ation|er)$)", "z"),
        (r"(?<=..[tb])re$", "er"),
        (r"sulph", "sulf"),
        (r"^leuco", "leuko"),
    ]
)
_AS_SPACES = bytes(b if b > 127 or chr(b).isalnum() or b == ord("'") else 32 for b in range(256))
_OTHER_MARKS = re.compile(r"[^\x00-\x7f\w\u0300-\u036f]")
REMEMBERED = 300_000
"""Entries of a memo: the chunks of some 30,000 abstracts."""


class _Memo(dict[str, T]):
    """Remembers a function's values. A hit runs no Python, and is twice as quick as `lru_cache`."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function
        _MEMOS[id(self)] = self

    def __missing__(self, text: str) -> T:
        if len(self) > REMEMBERED:
            self.clear()
        self[text] = value = self._function(text)
        return value


_MEMOS: "WeakValueDictionary[int, _Memo[Any]]" = WeakValueDictionary()


def forget_memos() -> None:
    """Empties every memo."""
    for remembered in list(_MEMOS.values()):
        remembered.clear()


def memo(function: Callable[[str], T]) -> Callable[[str], T]:
    """`function`, computed once for each text."""
    return _Memo(function).__getitem__


@memo
def fold(word: str) -> str:
    """The key that a word shares with its plural and its other spellings."""
    key = word.lower()
    if not key.isascii():
        key = unicodedata.normalize("NFKD", key)
        key = "".join(letter for letter in key if not unicodedata.combining(letter))
    if not (key.isascii() and key.isalnum()):
        key = key.translate(_LETTERS)
    if len(word) <= 5 and word[:2].isupper():
        # AIDS and ROS are not plurals; CCBs is.
        return key[:-1] if word.endswith("s") else key
    if len(key) < 4 or not key.isalpha():
        return key
    if "ae" in key or "oe" in key:
        key = BRITISH.sub("e", key)
    if key in IRREGULAR:
        return IRREGULAR[key]
    if key.endswith(("s", "ae")) and key not in NOT_PLURAL:
        for plural, ending in ENDINGS:
            key, changed = plural.subn(ending, key)
            if changed:
                break
    if _MAY_BE_BRITISH(key):
        for british, spelling in SPELLINGS:
            key = british.sub(spelling, key)
    return key


_MAY_BE_BRITISH = re.compile(r"our|[iy]s[eia]|[tb]re$|sulph|leuco").search


_PIECE = re.compile(rf"(?<=[^\W_])['’]s(?![^\W_]) | {TOKEN.pattern} | (?s:.)", re.VERBOSE)


def parts(text: str) -> list[str]:
    """The text cut at every space and mark but the apostrophe, each of which is one character.

    This finer cut is for looking up names, as it makes "COVID-19" and "COVID 19" the same. Other
    punctuation than a hyphen stands beside a space, and so leaves an empty part.
    """
    if not text.isascii():
        text = _OTHER_MARKS.sub(" ", text.replace("’", "'"))
    return text.encode().translate(_AS_SPACES).decode().split(" ")


def words_and_spaces(chunk: str) -> Sequence[str]:
    """`chunk_words`, with any line break or other kind of space, so that they spell the chunk."""
    if chunk.isalpha():
        return (chunk,)
    if chunk[:-1].isalpha() and chunk[-1] in ",.;:)":
        return chunk[:-1], chunk[-1]
    return _PIECE.findall(chunk)


@memo
def chunk_words(chunk: str) -> tuple[str, ...]:
    """The words and punctuation marks of the text between two spaces."""
    return tuple(filterfalse(str.isspace, words_and_spaces(chunk)))


@memo
def chunk_keys(chunk: str) -> tuple[str, ...]:
    """The key of each of a chunk's words. A mark is its own key, and every hyphen is "-"."""
    return tuple(
        fold(word) if word[0].isalnum() else "-" if word in HYPHENS else word.replace("’", "'")
        for word in chunk_words(chunk)
    )


def keys_of(text: str) -> tuple[str, ...]:
    """The keys of a text's words, without its punctuation."""
    return tuple(key for chunk in text.split() for key in chunk_keys(chunk) if key[0].isalnum())


@memo
def chunk_offsets(chunk: str) -> tuple[int, ...]:
    """Where in a chunk each of its words starts."""
    offsets, end = [], 0
    for word in chunk_words(chunk):
        offsets.append(chunk.index(word, end))
        end = offsets[-1] + len(word)
    return tuple(offsets)
