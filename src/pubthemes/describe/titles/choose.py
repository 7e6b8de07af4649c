"""Choosing a title for every theme and group, no two alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from pubthemes.describe.titles import concise, covers, filler, links, published, rules
from pubthemes.describe.titles.evidence import MOST_PAPERS, Evidence, even_sample, total_aboutness
from pubthemes.describe.titles.families import Families
from pubthemes.describe.titles.grammar import load_parser
from pubthemes.describe.titles.known import concept_of
from pubthemes.describe.titles.library import Library
from pubthemes.describe.titles.sentence import sentence_of
from pubthemes.describe.titles.spelling import capitalised
from pubthemes.describe.titles.subjects import Subjects
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.corpus import Corpus


@dataclass(frozen=True)
class Title:
    """A title, and the id of the paper that its main phrase came from."""

    text: str
    source: str


def warm_up(settings: Settings) -> None:
    """Load the tagger and the vocabulary, so that the first title need not wait for them."""
    load_parser(settings.parser)(("pain",))
    concept_of("pain")


def title_themes(
    records: Sequence[Record],
    corpus: Corpus,
    members: Sequence[np.ndarray],
    settings: Settings,
    *,
    taken: Iterable[str] = (),
) -> list[Title]:
    """A title for each theme, unlike each other and unlike any that is `taken`.

    `members` has each theme's rows in `records` and `corpus`, most typical paper first. Where two
    themes want the same title, the earlier gets it.
    """
    library = Library(records, corpus, load_parser(settings.parser))
    totals = total_aboutness(corpus)

    def options(papers: np.ndarray) -> Iterator[Title]:
        longest = rules.MAX_WORDS if settings.method == "pav-em" else links.MAX_WORDS
        if settings.method != "pav-em":
            for text, lead in concise.wordings(Subjects(library, Evidence(corpus, totals, papers))):
                yield Title(text, lead.name.paper)
        # Papers that share no noun phrase can still lend a stretch of a title.
        for text, paper in published.wordings(library, papers, settings.subject_terms, longest):
            yield Title(text, paper)

    used = set(map(_likeness, taken))
    return [_first_unused(options(papers), used) for papers in members]


def title_groups(
    records: Sequence[Record],
    corpus: Corpus,
    members: Sequence[Sequence[np.ndarray]],
    theme_titles: Sequence[Sequence[str]],
    settings: Settings,
    *,
    taken: Iterable[str] = (),
) -> list[str]:
    """A title for each group, from the papers and the title of each of its themes.

    A group of one theme has that theme's title. Any other is unlike every theme's.
    """
    library = Library(records, corpus, load_parser(settings.parser))
    totals, families = total_aboutness(corpus), Families(library)

    def options(themes: Sequence[np.ndarray], titles: Sequence[str]) -> Iterator[str]:
        papers = np.concatenate(themes)
        evidence = Evidence(corpus, totals, papers)
        numbers = np.repeat(np.arange(len(themes)), [len(theme) for theme in themes])
        theme_of = np.unique(even_sample(numbers, MOST_PAPERS), return_inverse=True)[1]
        broader = families.subjects(papers, evidence.papers)
        shown = _words(" ".join(titles))
        yield from covers.of_themes(Subjects(library, evidence), theme_of, broader, shown)
        yield from (f"{title} and related topics" for title in titles)

    used = set(map(_likeness, chain(taken, *theme_titles)))
    return [
        titles[0]
        if len(titles) == 1
        else _first_unused((Title(text, "") for text in options(themes, titles)), used).text
        for themes, titles in zip(members, theme_titles, strict=True)
    ]


def _first_unused(options: Iterable[Title], used: set[frozenset[str]]) -> Title:
    untitled = (Title(f"Untitled {number}", "") for number in count(1))
    title = next(o for o in chain(options, untitled) if _likeness(o.text) not in used)
    used.add(_likeness(title.text))
    return Title(capitalised(title.text), title.source)


def _likeness(title: str) -> frozenset[str]:
    """Equal for synonyms, and for titles that differ only in order, spelling or small words."""
    concept = concept_of(title)
    return frozenset({concept.id}) if concept else _words(title)


def _words(title: str) -> frozenset[str]:
    return frozenset(word for word in sentence_of(title).words if not filler.is_small(word))
