"""Running a search over a set of papers."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pubthemes.records import Record
from pubthemes.searching.authors import is_initials, readings
from pubthemes.searching.ids import id_key, rows_by_id
from pubthemes.searching.names import Names
from pubthemes.searching.rules import LIMITS, PATTERNS, RULES, listed, note, problem
from pubthemes.searching.syntax import Steps, Term, parse
from pubthemes.searching.words import WordIndex, words_of

_NAMES: dict[str, Callable[[Record], Iterable[str]]] = {
    "authors": lambda record: record.authors,
    "first": lambda record: record.authors[:1],
    "last": lambda record: record.authors[-1:],
    "journal": lambda record: [record.journal],
    "keywords": lambda record: record.keywords,
    "language": lambda record: [record.language],
    "mesh": lambda record: record.mesh,
    "types": lambda record: record.publication_types,
}
_CITED = re.compile(r"[A-Z][a-z]+(?:,? (?:[A-Z]\.?){1,2}|, [A-Z][a-z]+)")
_LONGEST_AUTHOR = 4
"""In words, for an author with no tag."""
_LONGEST_NAME = 20
"""In words, for a name with a tag and no quotes."""


@dataclass(frozen=True)
class Hits:
    """The rows that a search found, ascending, and what its reader should be told."""

    rows: np.ndarray
    notes: tuple[str, ...]
    wanted: tuple[str, ...]
    """The phrases to mark in a paper's text: those that no NOT is applied to."""
    in_title: Callable[[], np.ndarray]
    """Gives those of the rows that the search would find by their titles too."""


class Index:
    """Searches some papers. A field is indexed when it is first searched, and then kept."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._words: dict[str, WordIndex] = {}
        self._names: dict[str, Names] = {}

    def search(self, text: str, typing: bool = False) -> Hits:
        """Raises UsageError for what it cannot understand. An empty text finds every paper.

        While `typing`, the end may be unfinished, and a last word that no paper has is a prefix.
        """
        if len(text) > LIMITS["query"]:
            raise problem("too_long")
        search = _Search(self, " ".join(text.split()), typing)
        found = search.run()
        missing = list(dict.fromkeys(search.missing))
        notes = search.notes + ([note("not_found", listed(missing))] if missing else [])
        return Hits(
            np.flatnonzero(found),
            tuple(dict.fromkeys(notes)),
            tuple(search.wanted),
            lambda: np.flatnonzero(found & search.in_title()),
        )

    def names(self, field: str) -> Names:
        """A field that holds names."""
        if field not in self._names:
            self._names[field] = Names(map(_NAMES[field], self.records))
        return self._names[field]

    def with_words(self, field: str, phrase: str, near: int | None = None) -> np.ndarray:
        """True for the papers with a phrase in one of the texts of a field such as "tiab"."""
        found = self.mask([])
        for part in RULES["texts"][field]:
            if part in _NAMES:
                names = self.names(part)
                found[names.rows(names.words.texts_with(phrase, near))] = True
                continue
            found[self._words_of(part).texts_with(phrase, near)] = True
        return found

    def spellings(self, phrase: str) -> dict[str, dict[str, np.ndarray]]:
        """For "tiab" and "ti": each way in which papers write a phrase, and the row of each use."""
        title, abstract = (self._words_of(part).spellings(phrase) for part in ("title", "abstract"))
        names = self.names("keywords")
        keywords = {s: names.rows(texts) for s, texts in names.words.spellings(phrase).items()}
        anywhere = {
            spelling: np.concatenate(
                [p[spelling] for p in (title, abstract, keywords) if spelling in p]
            )
            for spelling in title | abstract | keywords
        }
        return {"tiab": anywhere, "ti": title}

    def _words_of(self, part: str) -> WordIndex:
        if part not in self._words:
            self._words[part] = WordIndex([getattr(record, part) for record in self.records])
        return self._words[part]

    def mask(self, rows: list[int] | np.ndarray) -> np.ndarray:
        """True at these rows."""
        mask = np.zeros(len(self.records), bool)
        mask[rows] = True
        return mask

    @cached_property
    def ids(self) -> dict[str, list[int]]:
        """The rows that each id, PMID and DOI names."""
        return rows_by_id(self.records)

    @cached_property
    def years(self) -> np.ndarray:
        """-1 where the year is unknown."""
        return np.array([record.year or -1 for record in self.records])


class _Search:
    """One search. Its methods give masks of the papers."""

    def __init__(self, index: Index, text: str, typing: bool) -> None:
        self.index, self.text, self.typing = index, text, typing
        self.notes: list[str] = []
        self.missing: list[str] = []
        self.wanted: list[str] = []
        self.negated = False
        self.parsed: Steps = []

    def run(self) -> np.ndarray:
        if (pasted := self.pasted()) is not None:
            return pasted
        self.parsed = parse(self.text, self.typing, self.notes)
        if self.text and not self.parsed:
            raise problem("no_words", self.text)
        return self.steps(self.parsed, self.typing and self.text[-1:].isalpha())

    def in_title(self) -> np.ndarray:
        is_prefix = self.typing and "".join(self.wanted[-1:]).endswith("*")
        return _TitleSearch(self.index, self.text, self.typing).steps(self.parsed, is_prefix)

    def pasted(self) -> np.ndarray | None:
        """A list of ids or a title, whose marks and small words are no syntax."""
        text, ids = self.text, self.index.ids
        if not text.isalnum() and text.lower() in ids:
            return self.index.mask(ids[text.lower()])
        names = re.findall(r"[^\s,;]+", re.sub(r"(?i)\b(?:pmids?|doi)\b:? ", "", text))
        known = [id_key(name) in ids for name in names]
        numbers = [name.isdigit() for name in names]
        if len(names) > 1 and (all(known) or (all(numbers) and 2 * sum(known) >= len(names))):
            self.notes.append(note("ids"))
            return self.with_ids(names)
        misread = len(names) >= LIMITS["title"] and re.search(r"\b(?:or|not|Or|Not)\b", text)
        translated = len(names) > 1 and text.startswith("[")
        if translated or (misread and not re.search(r'\b(?:OR|NOT)\b|"', text)):
            found = self.index.with_words("ti", text)
            if found.any():
                self.notes.append(note("title"))
                self.wanted.append(text)
                return found
        return None

    def steps(self, steps: Steps, open_ended: bool) -> np.ndarray:
        """`open_ended` says that the last word may be unfinished."""
        found, outside = ~self.index.mask([]), self.negated
        for place, (operator, operand) in enumerate(steps, 1):
            last = open_ended and place == len(steps) and operator != "NOT"
            self.negated = outside != (operator == "NOT")
            its = (
                self.term(operand, last) if isinstance(operand, Term) else self.steps(operand, last)
            )
            found = (
                found | its if operator == "OR" else found & (~its if operator == "NOT" else its)
            )
        self.negated = outside
        return found

    def term(self, term: Term, open_ended: bool = False) -> np.ndarray:
        if not words_of(term.text):
            raise problem("no_words", term)
        if term.field == "id":
            return self.with_ids(re.findall(r"[^\s,]+", term.text))
        if term.field == "dp":
            return self.in_years(term)
        if term.field in RULES["names"]:
            return self.with_name(term)
        if term.field == "all" and not term.quoted:
            return self.with_bare_words(term.text.split(), open_ended)
        return self.with_phrase(term, open_ended)

    def with_ids(self, names: list[str]) -> np.ndarray:
        rows = {name: self.index.ids.get(id_key(name), []) for name in names}
        self.missing += [name for name, its in rows.items() if not its]
        return self.index.mask([row for its in rows.values() for row in its])

    def in_years(self, term: Term) -> np.ndarray:
        dates = PATTERNS["dates"].match(term.text)
        if not dates or (dates[3] or dates[1]) < dates[1]:
            raise problem("bad_dates", term)
        whole_years = re.fullmatch(r"(/0?1){0,2}:(/12(/31)?)?", f"{dates[2]}:{dates[4] or ''}")
        if not whole_years or (dates[2] and not dates[3]):
            self.notes.append(note("years", term))
        years = self.index.years
        if not (years > 0).any():
            self.notes.append(note("no_field", "years", term))
        return (years >= int(dates[1])) & (years <= int(dates[3] or dates[1]))

    def with_phrase(self, term: Term, open_ended: bool) -> np.ndarray:
        found, text = self.anywhere(term), term.text
        if open_ended and not found.any():
            text += "*"
            found = self.anywhere(replace(term, text=text))
            if found.any():
                self.notes.append(note("prefix", term.text))
        if not found.any():
            self.missing.append(str(term))
        if not self.negated:
            self.wanted += [text] if term.near is None else text.split(" ")
        return found

    def anywhere(self, term: Term) -> np.ndarray:
        """With no tag, a word may also be an author's surname, an id or a year."""
        index = self.index
        found = index.with_words(term.field, term.text, term.near)
        if term.field == "all":
            words, names = term.text.split(), index.names("authors")
            found[names.rows(names.authors.named(words, []))] = True
            found[self.by_author(words)] = True
            found[index.ids.get(term.text.lower(), [])] = True
            if re.fullmatch("[0-9]{4}", term.text):
                found |= index.years == int(term.text)
        return found

    def with_bare_words(self, words: list[str], open_ended: bool) -> np.ndarray:
        """Every word must occur, but words that name an author go together."""
        found = ~self.index.mask([])
        words = [word for word in words if words_of(word)]
        at = 0
        while at < len(words):
            ends = range(min(at + _LONGEST_AUTHOR, len(words)), at + 1, -1)
            end = next((end for end in ends if self.is_author(words[at:end])), at + 1)
            term = Term(" ".join(words[at:end]))
            if end > at + 1:
                self.notes.append(note("author", term))
            found &= self.with_phrase(term, open_ended and end == len(words))
            at = end
        return found

    def is_author(self, words: list[str]) -> bool:
        """Wang Q is one even if the papers have only other Wangs."""
        authors = self.index.names("authors").authors
        as_cited = _CITED.fullmatch(" ".join(words)) and authors.named(words[:1], [])
        return bool(as_cited or self.by_author(words))

    def by_author(self, words: list[str]) -> list[int]:
        """The rows of an author with no tag. In "long term", "term" is no given name."""
        names = self.index.names("authors")
        numbers: list[int] = []
        if 1 < len(words) <= _LONGEST_AUTHOR:
            for surname, rest in readings(" ".join(words)):
                found = names.authors.named(surname, rest) if rest else []
                if found and all(map(self.may_be_given_name, rest)):
                    numbers += found
        return names.rows(numbers)

    def may_be_given_name(self, word: str) -> bool:
        if word in RULES["words"]["minor"]:
            return False
        return is_initials(word) or len(word) < 3 or not self.index.with_words("tiab", word).any()

    def with_name(self, term: Term) -> np.ndarray:
        """In `stroke Lancet[ta]`, the tag takes as many of the last words as make a name."""
        field, called = RULES["names"][term.field]
        names = self.index.names(field)
        if not names.names:
            self.notes.append(note("no_field", called, term))
            return self.index.mask([])
        text = term.text
        if field == "mesh":
            if "/" in text:
                self.notes.append(note("subheading", term))
                text = text.partition("/")[0]
            if term.field != "noexp":
                self.notes.append(note("narrower"))
            if term.field == "majr":
                self.notes.append(note("major"))
        words = text.split()
        for cut in range(len(words) if 0 < len(words) <= _LONGEST_NAME and not term.quoted else 1):
            name = " ".join(words[cut:])
            if numbers := _named(names, field, name):
                found = self.index.mask(names.rows(numbers))
                if cut:
                    self.notes.append(note("split", term.tag, name))
                    found &= self.with_bare_words(words[:cut], False)
                break
        else:
            name, found = text, self.index.mask([])
            self.missing.append(str(term))
        if field in ("mesh", "types") or (field == "journal" and not numbers):
            longer = set(names.words.texts_with(name).tolist()) - set(numbers)
            if longer and term.field != "noexp":
                others = listed(sorted(names.names[number] for number in longer))
                self.notes.append(note("other_names", term.tag, others))
        return found


class _TitleSearch(_Search):
    """Looks for words in titles alone, and lets no word rule a paper out."""

    def anywhere(self, term: Term) -> np.ndarray:
        index = self.index
        return index.mask([]) if self.negated else index.with_words("ti", term.text, term.near)


def _named(names: Names, field: str, typed: str) -> list[int]:
    if field in ("authors", "first", "last"):
        return [number for reading in readings(typed) for number in names.authors.named(*reading)]
    if field == "language":
        return names.languages(typed) if len(words_of(typed)) == 1 else []
    return names.journals(typed) if field == "journal" else names.headings(typed)
