"""Reading a word or phrase that a user typed, as the papers are read."""

from pubthemes.concepts.finder import Finder
from pubthemes.records import Record
from pubthemes.text.stream import read_words


def words_of(text: str) -> tuple[str, ...]:
    """Its folded words, without those that no term has, such as "of"."""
    stream = read_words([_as_paper(text)])
    return tuple(filter(None, (stream.keys[token] for token in stream.tokens.tolist())))


def concepts_of(text: str) -> set[str]:
    """The ids of the concepts that the whole text names. "Chronic pain" does not name pain."""
    paper, words = _as_paper(text), sorted(words_of(text))
    return {
        id
        for start, end, id in Finder().places(paper)
        if sorted(words_of(paper.text[start:end])) == words
    }


def _as_paper(text: str) -> Record:
    return Record("typed", text, "")
