"""The genes and proteins that a paper names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pubthemes.concepts.mentions import Mention
from pubthemes.facets.gene_names import (
    AMBIGUOUS,
    CLEAR,
    DOUBTFUL,
    GeneName,
    extended,
    gene_id,
    is_protein_name,
    look_up,
    name_of,
    word_key,
)
from pubthemes.facets.scan import Scan, word_list
from pubthemes.facets.study import Value
from pubthemes.facets.words import facet_words, with_forms
from pubthemes.text.batch import Batch
from pubthemes.text.document import Document
from pubthemes.text.tokens import memo

FEWEST_MOLECULAR_WORDS = 2
_FELLOWS = re.compile(r"(?:/\d\b)+")
"""As in "ERK1/2"."""


class Place(NamedTuple):
    """Where a paper names a gene, in characters."""

    start: int
    end: int
    symbol: str


def read_genes(scan: Scan) -> tuple[Value, ...]:
    """Each gene that a paper names, where it first does."""
    first = {place.symbol: place for place in reversed(find_genes(scan))}
    text = scan.document.text
    return tuple(
        Value(s, "text", text[start:end], start) for start, end, s in sorted(first.values())
    )


def gene_mentions(document: Document) -> list[Mention]:
    """Each place where a paper names a gene or protein, under its HGNC symbol."""
    return [
        Mention(start, end, document.text[start:end], "gene", gene_id(symbol), symbol)
        for start, end, symbol in find_genes(Scan(document))
    ]


def find_genes(scan: Scan) -> list[Place]:
    """In order. What a paper defines an abbreviation as counts for more than the table does."""
    matches = list(_matches(scan))
    if not matches:
        return []
    text = scan.document.text
    molecular = scan.document.share_of(_molecular)
    is_molecular = len({scan.forms[position] for position in molecular}) >= FEWEST_MOLECULAR_WORDS
    vouched = {name.symbol for first, end, name in matches if _is_vouched(scan, first, end, name)}
    defined: dict[str, str] = {}
    places: list[Place] = []
    for short, long, start, end in scan.document.abbreviations:
        defined[short] = symbol = _defined_gene(short, long, is_molecular)
        if symbol and is_protein_name(long):
            places.append(Place(start, end, symbol))
    places += (use for short, gene in defined.items() if gene for use in _uses(text, short, gene))
    for first, end, name in matches:
        if name.symbol in vouched or (name.doubt == DOUBTFUL and is_molecular):
            start, stop = scan.offsets(first, end)
            written = text[start:stop].rstrip("+")
            if written not in defined and f"{written}s" not in defined:
                fellows = _FELLOWS.match(text, stop) if written[-1].isdigit() else None
                places.append(
                    Place(start, fellows.end() if fellows else start + len(written), name.symbol)
                )
    kept: list[Place] = []
    for place in sorted(places, key=lambda place: (place.start, -place.end)):
        if not kept or kept[-1].end <= place.start:
            kept.append(place)
    return kept


@memo
def _beginning(word: str) -> GeneName | None:
    """The name that a word is or begins. "MET" and "p53" are symbols; "met" and "eGFR" are not."""
    if not (name := look_up(word_key(word))):
        return None
    is_plain = word.isalpha() and (word.islower() or (len(word) < 3 and not word.isupper()))
    if not name.is_word and (is_plain or word in word_list("no gene")):
        return name._replace(symbol="") if name.following else None
    return name


def _openings(batch: Batch) -> list[list[int]]:
    """The words that are a name, or begin one that the next word goes on with."""
    words = batch.once(facet_words)
    column, following = words.numbering.column, words.numbering.column(_following)
    tokens = words.where(_begins)
    own, next_words = words.numbers[tokens], words.numbers.take(tokens + 1, mode="clip")
    goes_on = map(frozenset.__contains__, following[own], column(word_key)[next_words])
    return words.positions(tokens[column(_is_name, bool)[own] | np.fromiter(goes_on, bool)])


def _begins(word: str) -> bool:
    return _beginning(word) is not None


def _is_name(word: str) -> bool:
    return bool((name := _beginning(word)) and name.symbol)


def _following(word: str) -> frozenset[str] | None:
    return name.following if (name := _beginning(word)) else None


_molecular = with_forms(lambda: word_list("molecular"))


def _matches(scan: Scan) -> Iterator[tuple[int, int, GeneName]]:
    """The longest name at each place, by the positions of its words."""
    taken = 0
    for first in scan.document.share_of(_openings):
        if first < taken or not (name := _beginning(scan.word(first))):
            continue
        best = _longest(scan, first, name) if name.following else None
        if best := best or ((first, first + 1, name) if name.symbol else None):
            taken = best[1]
            yield best


def _longest(scan: Scan, first: int, name: GeneName | None) -> tuple[int, int, GeneName] | None:
    """The longest name of several words: "IL 6" or "Erk alpha", but not "March 1" or "In a"."""
    opening = written = scan.word(first)
    key, best = word_key(opening), None
    for last in range(first + 1, len(scan.forms)):
        if not name or word_key(word := scan.word(last)) not in name.following:
            break
        name, written = look_up(key := extended(key, word_key(word))), written + word
        if (
            name
            and name.symbol
            and (
                name.is_word
                or opening[:2].isupper()
                or (not written.islower() and len(word) > 1 and word.isalpha())
            )
        ):
            best = first, last + 1, name
    return best


def _is_vouched(scan: Scan, first: int, end: int, name: GeneName) -> bool:
    """Whether a name is clear, or stands by a word such as "gene" or "knockout"."""
    if name.doubt == CLEAR:
        return True
    after = scan.forms[end] if end < len(scan.forms) else ""
    is_after_of = scan.forms[first - 1] == "of" and scan.forms[first - 2] in word_list("of a gene")
    return is_after_of or after in word_list("after a gene")


def _defined_gene(short: str, long: str, is_molecular: bool) -> str:
    """The gene that an abbreviation stands for, or "" if it stands for something else."""
    full, name = name_of(long), name_of(short)
    if full and (full.is_word or full.doubt == CLEAR):
        return full.symbol
    if not name or name.doubt == AMBIGUOUS:
        return ""
    # Genes are also named for a disease or an effect: "disrupted in schizophrenia 1 (DISC1)".
    is_symbol = (
        is_molecular and name.doubt == CLEAR and short == name.symbol and not short.isalpha()
    )
    return name.symbol if is_symbol or is_protein_name(long) else ""


def _uses(text: str, short: str, symbol: str) -> Iterator[Place]:
    start = -1
    while (start := text.find(short, start + 1)) >= 0:
        end = start + len(short)
        if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
            yield Place(start, end, symbol)
