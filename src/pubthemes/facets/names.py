"""Joins the ways in which databases write one author, journal or publication type."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import chain, combinations, product

from pubthemes.text.tokens import memo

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
    words = " ".join(plain_words(name)) + " "
    return words.replace("gs ", "g ").replace("ts ", "t ").replace("ies ", "y ")[:-1]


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
    # Wang Y has hundreds of forms. Those that differ by their second letter need no comparing.
    by_start = defaultdict(list)
    for form in forms:
        by_start[form[0][1:2] if form else ""].append(form)
    initials = by_start.pop("", [])
    pairs = (combinations(alike, 2) for alike in (initials, *by_start.values()))
    for one, other in chain(*pairs, product(initials, chain(*by_start.values()))):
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
    name = _SUFFIX.sub("", name) if name.count(" ") > 1 else name
    surname, comma, given = name.partition(",")
    if not comma and (short := _INITIALS_LAST.fullmatch(name)):
        surname, given = short.groups()
    elif not comma:
        given, _, surname = name.rpartition(" ")
    return surname, given


def _author(name: str) -> Parsed:
    surname, given = _split(name)
    # "JA" is two initials, but in "SMITH, JOHN" the capitals say nothing.
    is_initials = given.isupper() and not (surname.isupper() and len(given.strip()) > 3)
    words = _name_words(" ".join(given) if is_initials else given)
    return "".join([*_name_words(surname), " ", words[0][0] if words else ""]), words


@memo
def _name_words(name: str) -> Words:
    return tuple(plain_words(name))


def _same_given_names(one: Words, other: Words) -> bool:
    """Initials agree with names. A further name in full does not: Dan is not Dan-Yang."""
    for a, b in zip(one, other, strict=False):
        if a != b and a != b[0] and b != a[0]:
            return "".join(one) == "".join(other)  # "Xiao-Ming" and "Xiaoming".
    short, full = sorted((one, other), key=len)
    return len("".join(short)) == len(short) or all(len(word) == 1 for word in full[len(short) :])


def _journal(title: str) -> Parsed:
    """The title's words, a mark if they are surely whole, and a place that parts namesakes."""
    main, _, bracket = title.partition(" : ")[0].partition(" (")
    every, place = plain_words(main), "".join(plain_words(bracket)[:1])
    words = [word for word in every if word not in _SMALL_WORDS] or [title]
    # A title of one word is never shortened: Cancer, Cancers, Gene and Genetics all differ.
    block = tuple(word[0] for word in words) if len(words) > 1 else f"{words[0]} {place}"
    return block, (*words, "whole" * (len(every) > len(words)), place)


def _same_journal(one: Words, other: Words) -> bool:
    short, full = sorted((one, other), key=lambda words: sum(map(len, words[:-2])))
    cut = sum(map(len, full[:-2])) - sum(map(len, short[:-2]))
    if (cut and short[-2]) or cut == 1:  # An abbreviation has no "of", and drops more than an "s".
        return False
    places_agree = one[-1].startswith(other[-1]) or other[-1].startswith(one[-1])
    return places_agree and all(map(str.startswith, full[:-2], short[:-2]))
