"""Joins the ways in which databases write one author, journal or publication type."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import combinations

Words = tuple[str, ...]
Parsed = tuple[Hashable, Words]
"""What all forms of a name share, and the words that a form may shorten or leave out."""

_WORD = re.compile(r"[^\W_]+")
_SUFFIX = re.compile(r",? (?:Jr|Sr|2nd|3rd|II|III)\.?(?=,|$)")
_INITIALS_LAST = re.compile(r"(.+?) ((?:[A-Z]\.?[ -]?){1,4})")
_SMALL_WORDS = frozenset("the of and for in on de du des la le les et und fur der di".split())
_TYPE_SYNONYMS = {
    **dict.fromkeys(["article", "article in press", "original article"], "Journal Article"),
    **dict.fromkeys(["journal article", "peer reviewed journal", "journal"], "Journal Article"),
    **dict.fromkeys(["review article", "review", "short survey"], "Review"),
    **dict.fromkeys(["erratum", "correction", "published erratum"], "Published Erratum"),
    **dict.fromkeys(["editorial", "editorial material"], "Editorial"),
    **dict.fromkeys(["conference abstract", "meeting abstract"], "Conference Abstract"),
    **dict.fromkeys(["conference paper", "proceeding paper"], "Conference Paper"),
    **dict.fromkeys(["conference proceeding", "conference article"], "Conference Paper"),
    **dict.fromkeys(["chapter", "book chapter", "book section"], "Book Chapter"),
    **dict.fromkeys(["case report", "case study"], "Case Reports"),
    **dict.fromkeys(["letter", "letter to the editor"], "Letter"),
    **dict.fromkeys(["retracted", "retracted publication"], "Retracted Publication"),
    **dict.fromkeys(["dissertation", "thesis", "academic dissertation"], "Thesis"),
    **dict.fromkeys(["news", "news item"], "News"),
    "randomised controlled trial": "Randomized Controlled Trial",
    "randomized controlled trial": "Randomized Controlled Trial",
}


def joined_authors(counts: Mapping[str, int]) -> dict[str, str]:
    """The fullest form of each name. "Smith J" is "Smith, John" unless there is a Jane too."""
    return _joined(counts, _author, _same_given_names)


def joined_journals(counts: Mapping[str, int]) -> dict[str, str]:
    """The fullest form of each title, so that "Eur J Cancer" is "European journal of cancer"."""
    return _joined(counts, _journal, _same_journal)


def joined_types(counts: Mapping[str, int]) -> dict[str, str]:
    """PubMed's name for each publication type, or else its commonest spelling."""
    commonest = {type_key(name): name for name in sorted(counts, key=lambda n: (counts[n], n))}
    return {name: _TYPE_SYNONYMS.get(key := type_key(name)) or commonest[key] for name in counts}


def type_key(name: str) -> str:
    """What the spellings of a publication type share: its words, singular and in lower case."""
    return " ".join(re.sub(r"ies$", "y", re.sub(r"(?<=[gt])s$", "", w)) for w in plain_words(name))


def _joined(
    counts: Mapping[str, int], parse: Callable[[str], Parsed], agree: Callable[[Words, Words], bool]
) -> dict[str, str]:
    blocks: dict[Hashable, list[tuple[str, Words]]] = defaultdict(list)
    for name in counts:
        block, words = parse(name)
        blocks[block].append((name, words))
    joined = {name: name for name in counts}
    for names in blocks.values():
        if len(names) == 1:
            continue
        identity = _identities({words for _, words in names}, agree)
        # Later ones win: the fullest, then not in capitals, then the commonest.
        names.sort(key=lambda n: (sum(map(len, n[1])), not n[0].isupper(), counts[n[0]], n[0]))
        best = {identity[words]: name for name, words in names}
        joined |= {name: best[identity[words]] for name, words in names}
    return joined


def _identities(forms: set[Words], agree: Callable[[Words, Words], bool]) -> dict[Words, Hashable]:
    """Forms that agree get one identity. One that agrees with two that differ stays alone."""
    agreeing = {form: {form} for form in forms}
    for one, other in combinations(forms, 2):
        if agree(one, other):
            agreeing[one].add(other)
            agreeing[other].add(one)
    return {
        form: frozenset(others) if all(others <= agreeing[other] for other in others) else form
        for form, others in agreeing.items()
    }


def plain_words(text: str) -> list[str]:
    """The words of a name, in lower case and without accents."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(text.casefold())


def surname(author: str) -> str:
    """The surname in "Smith, John", "Smith J" or "John Smith"."""
    return _split(author)[0].strip()


def _split(name: str) -> tuple[str, str]:
    name = _SUFFIX.sub("", name)
    surname, comma, given = name.partition(",")
    if not comma and (short := _INITIALS_LAST.fullmatch(name)):
        surname, given = short.groups()
    elif not comma:
        given, _, surname = name.rpartition(" ")
    return surname, given


def _author(name: str) -> Parsed:
    surname, given = _split(name)
    if given.isupper() and not (surname.isupper() and len(given.strip()) > 3):
        given = " ".join(given)  # Initials, as in "JA".
    words = tuple(plain_words(given))
    return ("".join(plain_words(surname)), words[0][0] if words else ""), words


def _same_given_names(one: Words, other: Words) -> bool:
    for a, b in zip(one, other, strict=False):
        if a != b and a != b[0] and b != a[0]:
            return "".join(one) == "".join(other)  # "Xiao-Ming" and "Xiaoming".
    return True


def _journal(title: str) -> Parsed:
    """The words of the title, and after them the place that tells it from a namesake."""
    main, _, place = title.partition(" : ")[0].partition(" (")
    words = [word for word in plain_words(main) if word not in _SMALL_WORDS] or [title]
    # A title of one word is never shortened: Cancer, Cancers, Gene and Genetics all differ.
    block = tuple(word[0] for word in words) if len(words) > 1 else words[0]
    return block, (*words, "".join(plain_words(place)[:1]))


def _same_journal(one: Words, other: Words) -> bool:
    short, full = sorted((one[:-1], other[:-1]), key=lambda words: sum(map(len, words)))
    places_agree = one[-1].startswith(other[-1]) or other[-1].startswith(one[-1])
    cut = sum(map(len, full)) - sum(map(len, short))
    return places_agree and cut != 1 and all(map(str.startswith, full, short))
