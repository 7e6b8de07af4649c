"""Choosing a title for every theme and group, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from pubthemes.parallel import SERIAL, Workers
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.corpus import Corpus
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.titles import concise, groups, published
from pubthemes.titles.evidence import Evidence
from pubthemes.titles.grammar import load_parser
from pubthemes.titles.links import link
from pubthemes.titles.sentence import Sentence, sentence_of
from pubthemes.titles.spelling import Speller, capitalised
from pubthemes.titles.subjects import Library, Subject, shortlist

_ABSTRACTS_FOR_SPELLING = 40


@dataclass(frozen=True)
class Title:
    """A title, and the id of the paper that its leading phrase came from."""

    text: str
    source: str


def title_themes(
    records: Sequence[Record],
    corpus: Corpus,
    members: Sequence[np.ndarray],
    settings: Settings,
    *,
    taken: Iterable[str] = (),
    workers: Workers = SERIAL,
) -> list[Title]:
    """A title for each theme, unlike each other and unlike any that is `taken`.

    `members` has each theme's rows in `records` and `corpus`, most typical paper first.
    """
    library = Library(records, Evidence(corpus), load_parser(settings.parser))
    used = set(map(_likeness, taken))
    titles = []
    for papers in members:
        options = _published(library, papers, settings.subject_terms)
        if settings.method != "pav-em":
            options = chain(_concise(library, papers), options)
        titles.append(_first_unused(options, used))
    return titles


def title_groups(
    records: Sequence[Record],
    corpus: Corpus,
    members: Sequence[Sequence[np.ndarray]],
    theme_titles: Sequence[Sequence[str]],
    settings: Settings,
    *,
    taken: Iterable[str] = (),
) -> list[str]:
    """A title for each group."""
    library = Library(records, Evidence(corpus), load_parser(settings.parser))
    used = set(map(_likeness, taken))
    titles = []
    for papers, themes in zip(map(np.concatenate, members), theme_titles, strict=True):
        options: Iterable[Title] = [Title(theme, "") for theme in themes]
        if len(themes) > 1:
            options = chain(_covering(library, papers), options)
        titles.append(_first_unused(options, used).text)
    return titles


def _published(library: Library, papers: np.ndarray, subject_terms: int) -> Iterator[Title]:
    sentences = [sentence for paper in papers.tolist() for sentence in library.headlines(paper)]
    gains = published.term_gains(library.evidence.corpus, papers, subject_terms)
    speller = _speller(library, papers)
    for sentence, span in published.best_candidates(sentences, gains, library.parser):
        yield Title(
            capitalised(speller.respell(sentence.quote(span), sentence.text)), sentence.paper
        )


def _concise(library: Library, papers: np.ndarray) -> Iterator[Title]:
    speller = _speller(library, papers)
    for choice in concise.choices(shortlist(library, papers)):
        if len(choice) == 1:
            text = _spell(choice[0], speller)
        else:
            first, word, second = link(*choice)
            text = f"{_spell(first, speller)} {word} {_spell(second, speller)}"
        yield Title(capitalised(text), choice[0].use[0].paper)


def _covering(library: Library, papers: np.ndarray) -> Iterator[Title]:
    speller = _speller(library, papers)
    for cover in groups.covers(shortlist(library, papers)):
        *others, last = (_spell(subject, speller) for subject in cover)
        yield Title(capitalised(f"{', '.join(others)} and {last}" if others else last), "")


def _spell(subject: Subject, speller: Speller) -> str:
    sentence, span = subject.use
    return speller.respell(sentence.quote(span), sentence.text)


def _speller(library: Library, papers: np.ndarray) -> Speller:
    return Speller(library.records[p].abstract for p in papers[:_ABSTRACTS_FOR_SPELLING].tolist())


def _first_unused(options: Iterable[Title], used: set[frozenset[str]]) -> Title:
    untitled = (Title(f"Untitled {number}", "") for number in count(1))
    title = next(o for o in chain(options, untitled) if _likeness(o.text) not in used)
    used.add(_likeness(title.text))
    return title


def _likeness(title: str) -> frozenset[str]:
    """Equal for titles that differ only in order, spelling or small words."""
    return frozenset(" ".join(sentence_of(title).keys).split()) - STOP_WORDS
