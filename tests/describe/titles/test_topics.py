"""The list of topics, and how papers are found to be on them."""

import pytest
from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.vocabulary import built_in
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.topics import TOPICS
from pubthemes.describe.titles.weights import IN_TITLE, MENTIONED, REPEATED
from pubthemes.records import Record
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

CUES = [cue for topic in TOPICS for cue in topic.cues]
NUMBER = {topic.name: topic.number for topic in TOPICS}


def weight(topic, title, abstract="", copies=3):
    records = [Record(f"own-{n}", title, abstract) for n in range(copies)] + papers(12)
    features = Features.of(records, Finder().table(records))
    return Evidence(features).topics.weights[NUMBER[topic], 0]


def test_no_two_topics_have_one_name():
    assert len(NUMBER) == len(TOPICS)


def test_every_plain_cue_can_be_a_term():
    for cue in (cue for cue in CUES if "*" not in cue and cue[0] != "@"):
        keys = keys_of(cue.replace("-", " "))
        assert "-".join(keys) == cue
        assert STOP_WORDS.isdisjoint(keys), cue
        assert any(map(is_telling, keys)), cue


def test_every_concept_that_is_a_cue_is_in_the_vocabulary():
    vocabulary = built_in()
    names = {vocabulary.concept(id).name.lower().replace(" ", "-") for id in vocabulary.rows}
    assert {cue[1:] for cue in CUES if cue[0] == "@"} <= names


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("sleep", "Insomnia in sailors"),
        ("lung function", "Vital capacities of divers"),
        ("vaccination", "Vaccinating sailors"),
        ("beta-blockers", "Zorbolol for sailors"),
        ("cancer", "Mesothelioma in sailors"),
    ],
)
def test_each_kind_of_cue_is_found(topic, title):
    assert weight(topic, title) == IN_TITLE
    assert weight("nursing", title) == 0


def test_an_abstract_stresses_a_topic_by_several_cues():
    assert weight("sleep", "Sailors", "They had insomnia.") == MENTIONED
    assert weight("sleep", "Sailors", "Insomnia and sleepiness spoil sleep.") == REPEATED
