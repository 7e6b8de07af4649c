"""Reading a search as PubMed does: operators apply from left to right."""

import re
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

from pubthemes.searching.ids import id_key
from pubthemes.searching.rules import LIMITS, PATTERNS, RULES, note, problem
from pubthemes.searching.words import words_of

_FIELDS = {tag: field for field, tags in RULES["tags"].items() for tag in tags}
_OPERATORS = {"AND": "AND", "OR": "OR", "NOT": "NOT", "&": "AND", "|": "OR"}
_FOREIGN_OPERATORS = RULES["words"]["foreign_operators"]
_TOKEN = re.compile(
    rf"""(?P<id>{PATTERNS["id"].pattern})|(?P<phrase>"[^"]*"?)|(?P<tag>\[[^\]]*\]?)"""
    r"""|(?P<mark>[()\]]|(?<![^\s(])-(?=[^\s)-]))|(?P<word>[^\s()"\[\]]+)""",
    re.IGNORECASE | re.ASCII,
)
_NUMERIC = re.compile(r"[\d/:,;–-]+")


@dataclass(frozen=True)
class Term:
    """A phrase, or a run of bare words, with its field."""

    text: str
    field: str = "all"
    quoted: bool = False
    tag: str = ""
    near: int | None = None
    """How many other words may stand between its words."""

    def __str__(self) -> str:
        return (f'"{self.text}"' if self.quoted else self.text) + self.tag


Steps = list[tuple[str, "Term | Steps"]]
"""Operators with their operands, to be applied in turn, starting from all the papers."""


class _Token(NamedTuple):
    kind: str
    text: str


def parse(text: str, typing: bool, notes: list[str]) -> Steps:
    """While `typing`, the end may be unfinished. Adds to `notes`; raises UsageError."""
    return _Parser(_tokens(text, typing), typing, notes).steps(0)


def _tokens(text: str, typing: bool) -> deque[_Token]:
    text = PATTERNS["range"].sub(r'"\1:\2"', re.sub("[“”„«»]", '"', text))
    tokens: deque[_Token] = deque()
    at = 0
    while match := _TOKEN.search(text, at):
        kind, found = match.lastgroup or "", match[0]
        if kind == "id":  # A DOI may hold brackets, and may stand in them.
            while found.endswith(")") and found.count(")") > found.count("("):
                found = found[:-1]
        at = match.start() + len(found)
        if kind == "phrase":
            if found.count('"') == 1 and not typing:
                raise problem("unclosed", "quotation mark")
            found = found.strip('" ')
        elif kind == "tag" and not found.endswith("]"):
            if typing:
                break
            raise problem("unclosed", "]")
        elif kind == "mark":
            kind = found
        elif kind == "word":
            # "adj" may be the start of adjuvant, and a lone "or" of oral.
            unfinished = typing and found.isalpha() and at == len(text)
            is_foreign = PATTERNS["foreign"].search(found) or found in _FOREIGN_OPERATORS
            if is_foreign and not unfinished:
                raise problem("foreign", found)
            if found.upper() in _OPERATORS and (tokens or not unfinished):
                kind = "operator"
            elif not words_of(found) and found not in (":", "*"):
                continue
        tokens.append(_Token(kind, found))
    return tokens


class _Parser:
    def __init__(self, tokens: deque[_Token], typing: bool, notes: list[str]) -> None:
        self.tokens, self.typing, self.notes = tokens, typing, notes

    def next_is(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[0].kind in kinds

    def steps(self, depth: int) -> Steps:
        """Up to the end, or to the bracket that closes this `depth`."""
        if depth > LIMITS["depth"]:
            raise problem("too_deep")
        steps: Steps = []
        while self.tokens and not (depth and self.next_is(")")):
            typed = []
            while self.next_is("operator", "-"):
                typed.append(self.tokens.popleft().text)
            if not self.tokens and self.typing and steps:
                break
            operators = [self.operator(text) for text in typed]
            negated = operators[-1:] == ["NOT"]
            joining = operators[: len(operators) - negated]
            ends = not self.tokens or self.next_is(")")
            if typed and (ends or "NOT" in joining or len(joining) > bool(steps)):
                raise problem("lone_operator", typed[0])
            operand = self.unit(depth, alone=True) if typed[-1:] == ["-"] else self.units(depth)
            if joining == ["OR"]:
                steps.append(("OR", [("NOT", operand)] if negated else operand))
            else:
                steps.append(("NOT" if negated else "AND", operand))
        return steps

    def operator(self, text: str) -> str:
        operator = _OPERATORS.get(text.upper(), "NOT")
        if text.isalpha() and text != operator and operator != "AND":
            self.notes.append(note("operator", text, operator))
        return operator

    def units(self, depth: int) -> Steps:
        """What stands side by side belongs together. Ids side by side are a list."""
        units: Steps = [("AND", self.unit(depth))]
        while self.tokens and not self.next_is("operator", "-", ")"):
            units.append(("AND", self.unit(depth)))
        return units

    def unit(self, depth: int, alone: bool = False) -> Term | Steps:
        kind, text = self.tokens.popleft()
        if kind in (")", "]"):
            raise problem("unopened", text)
        if kind == "tag":
            raise problem("lone_tag", text)
        if kind == "id":
            return self.ids(text)
        unit: Term | Steps
        if kind == "(":
            unit = self.steps(depth + 1)
            if self.tokens:
                self.tokens.popleft()
            elif not self.typing:
                raise problem("unclosed", ")")
            if not unit:
                raise problem("no_words", "()")
        elif kind == "phrase":
            unit = Term(text, quoted=True)
        else:
            unit = Term(text if alone else self.run(text))
        return _tagged(unit, self.tokens.popleft().text) if self.next_is("tag") else unit

    def run(self, first: str) -> str:
        """Bare words. "and" is one of them in a name such as Head and Neck Neoplasms[mh]."""
        words = [first]
        while self.next_is("word") or self.in_name():
            words.append(self.tokens.popleft().text)
        return " ".join(words)

    def in_name(self) -> bool:
        for place, (kind, text) in enumerate(self.tokens):
            if kind == "tag" and place > 1:
                return _FIELDS.get(text.strip("[ ]").lower()) in ("ta", "mh", "noexp", "majr")
            if kind != "word" and (kind, text) not in (("operator", "and"), ("operator", "&")):
                break
        return False

    def ids(self, first: str) -> Steps:
        names = [first]
        while self.next_is("id", "tag"):
            kind, text = self.tokens.popleft()
            if kind == "id":
                names.append(text)
            elif _FIELDS.get(text.strip("[ ]").lower()) != "id":
                return [("AND", _tagged(Term(" ".join(names)), text))]
        for name in names:
            if "/" in name and not re.fullmatch(r"\d+|10\..+", id_key(name)):
                raise problem("bad_link", name)
        return [("AND", Term(" ".join(map(id_key, names)), "id"))]


def _tagged(unit: Term | Steps, tag: str) -> Term | Steps:
    """A tag after brackets applies to each term inside that has none."""
    name, tilde, distance = (part.strip() for part in tag[1:-1].lower().partition(":~"))
    if name not in _FIELDS:
        raise problem("unknown_tag", tag)
    if not isinstance(unit, Term):
        return [(operator, _tagged(operand, tag)) for operator, operand in unit]
    if unit.field != "all":
        return unit
    term = replace(unit, field=_FIELDS[name], tag=tag)
    if tilde:
        usable = term.quoted and " " in term.text and term.field in ("tiab", "ti", "ab")
        if not (usable and re.fullmatch("[0-9]{1,6}", distance)):
            raise problem("bad_proximity", term)
        return replace(term, near=int(distance))
    if term.field in ("dp", "id") and not term.quoted:  # As in: stroke 2015:2020[dp]
        words = term.text.split()
        cut = max(
            (n + 1 for n, word in enumerate(words) if not _NUMERIC.fullmatch(word)), default=0
        )
        if 0 < cut < len(words):
            last = replace(term, text=" ".join(words[cut:]))
            return [("AND", Term(" ".join(words[:cut]))), ("AND", last)]
    return term
