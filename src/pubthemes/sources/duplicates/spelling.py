"""Text without the differences of spelling that databases bring in."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
WORDS = {name: frozenset(text.split()) for name, text in _LISTS.items()}
_MARKUP = re.compile(r"</?[a-z]{1,8}>")
_TITLE_NOTE = re.compile(
    r"\((?:author's transl|review)\)|^retracted(?: article)?:|(?<=\.) ?\[[a-z]+\]\.?$"
    r"|\[(?:review|letter|corrected|\d+ refs|article in \w+|in \w+)\]"
    r"|(?:[\[(]|(?<=\. ))(?:published )?(?:erratum|correction|retraction) (?:appears in|in:).*"
    r"|\[(?:see comment|(?:erratum|correction|retraction) in ).*|\(retracted article.*"
)
_ERRATUM_MARK = re.compile(
    r"^(?:erratum|corrigendum|(?:author |publisher )?correction)(?: to| for| in)?(?::| -)"
    # Web of Science and Embase mark an erratum only by citing its paper.
    r"|\(vol\.? \d+, (?:pg|art).*|\([^()]{3,150}\(\d{4}\) \d+.*"
)
_GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in range(ord("α"), ord("ω") + 1)
}
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Unicode does not take these apart into a plain letter and an accent.
_OTHERS = str.maketrans("øłđðıħ’≤≥⩽⩾·", "olddih'<><>.") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)
_PLAIN = _GREEK | _ACCENTS | _OTHERS
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_FIGURE = re.compile(r"\d+(?:\.\d+)?|[<>+]")
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_BRITISH = re.compile(r"[ao](?=e[a-z])|(?<=\w\wo)u(?=r)|(?<=l)l|(?<=\w{3})(?:e?s|(?<=m)me|e)$")


def fold(text: str) -> str:
    """`text` without case, accents, markup or Greek letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("™", "")).casefold().translate(_PLAIN)
    text = text.lower()
    return _MARKUP.sub("", text) if "<" in text else text


def fold_title(title: str) -> str:
    """The folded title without a database's notes, such as "[Erratum appears in ...]"."""
    folded = fold(title)
    if any(map(folded.__contains__, ("(", "[", "retracted", " in:", "appears in"))):
        return _TITLE_NOTE.sub("", folded)
    return folded


def subject(folded_title: str) -> str:
    """The title of an erratum without its marks, which each database words in its own way."""
    if "(" in folded_title or folded_title.startswith(("err", "corr", "author", "publisher")):
        return _ERRATUM_MARK.sub("", folded_title)
    return folded_title


def words(folded: str) -> list[str]:
    """The words of a folded text."""
    return _WORD.findall(folded.replace("'", ""))


def letters(folded: str) -> str:
    """The letters and digits of a folded text, run together."""
    if folded.isascii():
        return folded.encode().translate(None, _PUNCTUATION).decode()
    return "".join(_WORD.findall(folded))


def figures(folded: str) -> list[str]:
    """The numbers and signs, which `letters` blurs: 1.5 and 15, or <65 and >65."""
    return _FIGURE.findall(_DECIMAL_COMMA.sub(".", _THOUSANDS.sub("", folded)))


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """One form for a word's plural and its British and American spellings."""
    if len(word) < 4:
        return word
    return _BRITISH.sub("", word.replace("re", "er").replace("z", "s").replace("ph", "f"))
