"""Tokenising many texts at once gives what the plain functions give for each."""

from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, pairwise

from hypothesis import given
from hypothesis import strategies as st

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.words import Passage, word_key
from pubthemes.facets import studies_of
from pubthemes.records import Record
from pubthemes.text import batch
from pubthemes.text.batch import Batch
from pubthemes.text.document import Documents
from pubthemes.text.stream import read_words
from pubthemes.text.tokens import chunk_words, parts

PIECES = [
    *"-'’.,()\n\u00a0",
    " ",
    " ",
    "'s",
    "IL-6",
    "gout",
    "Crohn",
    "no",
    "0.5",
    "β",
    "<i>",
    "CF",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=20)
PAPERS = st.lists(st.builds(Record, st.just("1"), TEXTS, TEXTS), max_size=4)


def written(tokens):
    strings = tokens.numbering.strings[tokens.numbers].tolist()
    return [strings[start:end] for start, end in pairwise(tokens.bounds)]


def spelled(papers):
    stream = read_words(papers)
    return [stream.spellings[token] for token in stream.tokens], stream.sizes.tolist()


@given(st.lists(TEXTS, max_size=4))
def test_tokens_are_those_of_each_text_and_stand_where_they_say(texts):
    together = Batch(texts)
    words = [[word for chunk in text.split(" ") for word in chunk_words(chunk)] for text in texts]
    assert written(together.words) == words
    assert written(together.parts) == list(map(parts, texts))
    offsets = iter(together.words.offsets.tolist())
    for text, own in zip(texts, words, strict=True):
        assert all(text.startswith(word, next(offsets)) for word in own)


@given(PAPERS)
def test_a_passage_has_an_empty_word_after_its_title_and_two_at_its_end(papers):
    for document in Documents(papers):
        passage, record = Passage(document), document.record
        words = [*parts(record.title), "", *parts(record.abstract), "", ""]
        assert list(map(passage.word, range(len(words)))) == words
        assert passage.keys == list(map(word_key, words))
        for at, word in enumerate(words):
            assert passage.text[passage.start(at) : passage.end(at)].replace("’", "'") == word


@given(PAPERS)
def test_a_papers_words_do_not_depend_on_the_papers_read_with_it(papers):
    alone = [spelled([paper]) for paper in papers]
    assert spelled(papers) == tuple([one for each in alone for one in each[n]] for n in (0, 1))


def test_hyphens_and_possessives_join_their_words():
    words, _ = spelled([Record("1", "", "Crohn's beta-blocker users' diet - fibre (low)-fat")])
    phrases = [" ".join(run) for kept, run in groupby(words, bool) if kept]
    assert phrases == ["Crohn's beta -blocker users diet", "fibre", "low", "fat"]


def test_threads_that_share_the_known_words_and_see_them_forgotten_agree(monkeypatch):
    papers = [
        Record(str(n), f"Gout {n} and TP53", f"We enrolled {n + 20} adults with asthma x{n}.")
        for n in range(200)
    ]

    def read(paper):
        return spelled([paper]), Finder().mentions(paper), studies_of([paper])

    expected = list(map(read, papers))
    monkeypatch.setattr(batch, "REMEMBERED", 50)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, papers)) == expected
