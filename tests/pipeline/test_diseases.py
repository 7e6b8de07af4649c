import random
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import clinic
import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.concepts.finder import Finder
from pubthemes.diseases import clusterer, placing
from pubthemes.diseases.schemes import VectorSource
from pubthemes.diseases.types import DiseaseClusters
from pubthemes.errors import TooFewPapersError, UsageError
from pubthemes.measures.purity import agreement
from pubthemes.pipeline.diseases import (
    cluster_scores,
    place_arrivals,
    place_in_clusters,
    relabelled,
    with_named_diseases,
)
from pubthemes.progress import Progress
from pubthemes.records import Record
from pubthemes.sources import collect
from pubthemes.store import arrays, schema

CASES = Path(__file__).parent.parent / "cases"
PAPERS = sorted(clinic.papers(), key=lambda record: record.id)
NAMES = {"breast": "Breast neoplasms", "diabetes": "Type 2 diabetes mellitus", "asthma": "Asthma"}
EXPECTED = {paper.id: NAMES[paper.label] for paper in PAPERS}
BY_WORDS = Record("x-words", "Pollen and the airway", "Sputum eosinophil counts and spirometry.")
OFF_TOPIC = Record("x-off", "Bridges", "A hospital was built of steel.")
TORN = Record("x-torn", "Airway glucose", "Pollen, islet, sputum, fasting, mite and meal.")
RARE = Record("x-rare", "Malaria", "Malaria was found in a hospital.")
ODD = [OFF_TOPIC, RARE, TORN, BY_WORDS]


@pytest.mark.parametrize("k", [3, None])
def test_synonyms_and_subtypes_form_one_cluster_named_after_the_disease(k):
    found, names = clinic.cluster(PAPERS, k=k)
    assert names == EXPECTED
    assert [(c.id, c.size) for c in found.clusters] == [("D1", 40), ("D2", 40), ("D3", 40)]
    assert all(cluster.concepts[0] == cluster.name for cluster in found.clusters)


def test_papers_with_no_disease_or_a_rare_one():
    found, names = clinic.cluster(PAPERS + ODD)
    assert [names[paper.id] for paper in ODD] == ["", "Other diseases", "", ""]
    assert [cluster.size for cluster in found.clusters] == [40, 40, 40, 1]
    assert found.clusters[-1].concepts == ("Malaria",)


def test_a_search_for_one_disease_is_split_by_its_subtypes():
    rng = random.Random(0)
    kinds = {
        "postoperative pain": "ward recovery incision theatre",
        "cancer pain": "hospice palliative oncology dying",
        "pain": "rats tail flick receptor",
    }
    papers = [
        clinic.paper(f"{name}{n}", name, words.split(), rng)
        for name, words in kinds.items()
        for n in range(30)
    ]
    names = clinic.cluster(papers)[1]
    assert [names[paper.id].lower() for paper in papers] == np.repeat(list(kinds), 30).tolist()


@pytest.mark.parametrize(
    ("kind", "names"), [("symptom", ["Nausea", "Fever"]), ("treatment", ["Aspirin", "Warfarin"])]
)
def test_clusters_by_symptom_or_treatment_cut_across_diseases(kind, names):
    found = clinic.cluster(PAPERS, kinds=(kind,))[1]
    assert found == {paper.id: names["fever" in paper.abstract] for paper in PAPERS}


def test_kinds_combine():
    names = ("Asthma", "Warfarin")
    papers = [Record(f"{name}{n}", f"On {name.lower()}") for name in names for n in range(5)]
    found = clinic.cluster(papers, kinds=("disease", "treatment"))[1]
    assert found == {paper.id: paper.id[:-1] for paper in papers}


def test_clusters_of_one_disease_are_told_apart_by_their_words():
    papers = [
        Record(f"{word}{n}", f"Asthma and {word}") for word in ("pollen", "soot") for n in range(5)
    ]
    assert clinic.cluster(papers, k=2)[1] == {p.id: f"Asthma: {p.id[:-1]}" for p in papers}


def test_associations_join_the_synonyms_that_tfidf_keeps_apart(tmp_path):
    source = VectorSource(clinic.term_vectors(tmp_path / "vectors.txt"))
    assert clinic.cluster(PAPERS, scheme="term", threshold=0.75, vectors=source)[1] == EXPECTED
    plain = clinic.cluster(PAPERS, scheme="tfidf", k=3)[0]
    assert agreement([paper.label for paper in PAPERS], plain.labels).purity < 0.9


def test_without_gensim_only_training_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    source = VectorSource(clinic.term_vectors(tmp_path / "vectors.txt"))
    assert clinic.cluster(PAPERS, scheme="term", threshold=0.75, vectors=source)[1] == EXPECTED
    with pytest.raises(UsageError, match=r"needs the gensim package.*Python 3\.11 to 3\.13"):
        clinic.cluster(PAPERS, scheme="word")


def saved_and_loaded(found):
    members = {}
    plain = msgspec.to_builtins(found, enc_hook=partial(arrays.encode, members))
    stored = msgspec.convert(plain, schema.DiseaseClusters)
    decode = partial(arrays.decode, members.get)
    return msgspec.convert(stored, DiseaseClusters, from_attributes=True, dec_hook=decode)


@pytest.mark.parametrize("scheme", ["ontology", "tfidf", "term"])
@pytest.mark.parametrize("k", [None, 9])
def test_a_saved_model_gives_each_fitted_paper_its_cluster_when_alone(scheme, k, tmp_path):
    source = VectorSource(clinic.term_vectors(tmp_path / "v.txt") if scheme == "term" else None)
    papers = PAPERS[::3] + ODD
    found = clinic.cluster(papers, scheme=scheme, k=k, vectors=source)[0]
    loaded = saved_and_loaded(replace(found, labels=()))
    alone = [place_in_clusters(loaded, [p], finder=Finder(), as_fitted=True)[0] for p in papers]
    assert tuple(alone) == found.labels


@pytest.mark.parametrize("k", [3, None])
def test_new_papers_go_by_their_diseases_or_nowhere(k):
    found = clinic.cluster(PAPERS, k=k)[0]
    id_of = {cluster.name: cluster.id for cluster in found.clusters}
    new = [*clinic.papers(2, seed=1), *ODD, Record("empty")]
    expected = [id_of[NAMES[paper.label]] for paper in new[:6]] + [""] * 5
    assert list(place_in_clusters(found, new, finder=Finder())) == expected
    assert place_in_clusters(found, [], finder=Finder()) == ()


def on(disease, count, words="ward mask bed nurse"):
    rng = random.Random(0)
    return [clinic.paper(f"{disease}{n}", disease, words.split(), rng) for n in range(count)]


@pytest.mark.parametrize("settings", [{}, {"k": 1}, {"scheme": "tfidf", "k": 2}])
def test_a_paper_joins_a_cluster_only_for_its_disease_or_a_broader_one(settings):
    found = clinic.cluster(on("pneumonia", 30), **settings)[0]
    same_words = [*on("gout", 1), *on("lung disease", 1), *on("travel", 1)]
    strays = [*same_words, *collect([CASES / "off-topic.jsonl"])]
    assert set(place_in_clusters(found, strays, finder=Finder())) == {""}
    assert all(place_in_clusters(found, on("viral pneumonia", 2), finder=Finder()))


def test_a_paper_that_excludes_a_disease_is_not_in_its_cluster():
    healthy = list(collect([CASES / "negated.jsonl"]))
    names = clinic.cluster([*on("heart failure", 20), *PAPERS, *healthy])[1]
    assert names["heart failure0"] == "Heart failure"
    assert {names[paper.id] for paper in healthy} == {""}


def test_a_name_takes_in_the_broader_disease_of_many_members():
    words = "temozolomide astrocyte IDH1 craniotomy"
    papers = [*on("glioblastoma", 40, words), *on("glioma", 8, words), *PAPERS]
    assert clinic.cluster(papers)[1]["glioma0"] == "Glioblastoma / Glioma"


def test_a_cluster_made_to_hold_other_diseases_says_so():
    papers = [*on("gout", 20), *on("malaria", 5), *on("asthma", 5), *on("scurvy", 5)]
    assert clinic.cluster(papers, k=1)[0].clusters[0].name.endswith(" and others")


@pytest.mark.parametrize("settings", [{}, {"k": 3}, {"scheme": "tfidf", "k": 3}])
def test_a_disease_that_arrives_in_numbers_gets_a_cluster(settings):
    found = clinic.cluster([*PAPERS, RARE], **settings)[0]
    new = [*on("gout", 8), *on("gouty arthritis", 2), *on("scurvy", 2), *clinic.papers(1, seed=1)]
    grown, labels = place_arrivals(found, new, finder=Finder())
    (cluster,) = set(grown.clusters) - set(found.clusters)
    assert (cluster.id, cluster.name) == (f"D{len(found.clusters) + 1}", "Gout")
    assert labels == (cluster.id,) * 10 + place_in_clusters(found, new[10:], finder=Finder())
    assert place_in_clusters(saved_and_loaded(grown), new, finder=Finder()) == labels
    before, after = (place_in_clusters(one, PAPERS, finder=Finder()) for one in (found, grown))
    assert before == after


def test_a_few_papers_on_each_of_many_diseases_make_a_cluster_only_under_a_name_that_they_use():
    found = clinic.cluster(PAPERS)[0]
    sites = ("lung", "liver", "gastric", "ovarian", "thyroid")
    new = [paper for site in sites for paper in on(f"{site} cancer", 2)]
    assert place_arrivals(found, new, finder=Finder()) == (found, ("",) * 10)
    calling_it_cancer = [
        replace(paper, abstract=f"{paper.abstract} It is a cancer.") for paper in new
    ]
    grown, labels = place_arrivals(found, calling_it_cancer, finder=Finder())
    assert (grown.clusters[-1].name, labels) == ("Neoplasms", ("D4",) * 10)


@pytest.mark.parametrize("k", [None, 2, 9])
def test_format_1_finds_each_clusters_diseases_from_its_name(k):
    found = clinic.cluster(PAPERS, k=k)[0]
    old = replace(found, model=replace(found.model, diseases=()))
    again = with_named_diseases(old, Finder().table(PAPERS))
    assert list(map(set, again.model.diseases)) == list(map(set, found.model.diseases))


def test_scores_are_highest_for_a_papers_own_cluster():
    found = clinic.cluster([*PAPERS, RARE])[0]
    scores = cluster_scores(found, [*PAPERS, RARE], finder=Finder())
    assert tuple(found.clusters[best].id for best in scores.argmax(axis=1)) == found.labels
    assert scores.min() >= 0 and scores.max() <= 1


def test_relabelled_recounts_the_sizes():
    found = relabelled(clinic.cluster(PAPERS)[0], ["D3", "", "D3", "D1"])
    assert [cluster.size for cluster in found.clusters] == [1, 0, 2]


@pytest.mark.parametrize("scheme", ["ontology", "tfidf"])
def test_order_labels_and_mesh_change_nothing(scheme):
    other = [replace(paper, label="x", mesh=("Malaria",)) for paper in reversed(PAPERS)]
    assert (
        clinic.cluster(other, scheme=scheme, k=9)[1]
        == clinic.cluster(PAPERS, scheme=scheme, k=9)[1]
    )


def test_a_large_set_is_fitted_on_a_sample_and_placed_in_blocks(monkeypatch):
    monkeypatch.setattr(clusterer, "MOST_FITTED", 70)
    monkeypatch.setattr(placing, "_BLOCK", 7)
    assert clinic.cluster(PAPERS)[1] == EXPECTED


WORDS = ["asthma", "cancer", "breast cancer", "malaria", "pain", "steel", "pollen", "the"]


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=4), max_size=12),
    st.sampled_from(["ontology", "tfidf"]),
    st.none() | st.integers(1, 6),
)
def test_any_tiny_set_gives_consistent_clusters_or_a_clear_error(texts, scheme, k):
    papers = [Record(f"{n:02}", "", ", ".join(words)) for n, words in enumerate(texts)]
    ill = [bool(set(words) & set(WORDS[:5])) for words in texts]
    if sum(ill) < (k or 1):
        with pytest.raises(TooFewPapersError):
            clinic.cluster(papers, scheme=scheme, k=k)
        return
    found = clinic.cluster(papers, scheme=scheme, k=k)[0]
    assert all(label for label, has in zip(found.labels, ill, strict=True) if has)
    assert all(c.size == found.labels.count(c.id) > 0 for c in found.clusters)
    assert len({c.name for c in found.clusters}) == len(found.clusters) <= (k or 12)
    assert place_in_clusters(found, papers, finder=Finder(), as_fitted=True) == found.labels


@pytest.mark.parametrize(
    ("papers", "k", "message"),
    [
        ([OFF_TOPIC, TORN], None, "no title or abstract mentions a disease"),
        (ODD, 5, "Cannot make 5 disease clusters: the number of papers is 4"),
        (ODD, 2, "mentioned in only 1 of the 4 papers"),
    ],
)
def test_too_few_papers_with_a_disease(papers, k, message):
    with pytest.raises(TooFewPapersError, match=message):
        clinic.cluster(papers, k=k)


def test_fewer_clusters_than_asked_for_are_explained():
    notes, progress = [], Progress()
    progress.note = notes.append
    found = clinic.cluster([Record(id, "Asthma") for id in "abcd"], k=3, progress=progress)[0]
    assert len(found.clusters) == 1
    assert notes == ["The papers differ too little for 3 clusters: made 1."]


@pytest.mark.parametrize(
    ("name", "k", "purity", "nmi"),
    [
        ("seven-cancers", 7, 0.92, 0.85),
        ("five-diseases", 5, 0.98, 0.94),
        ("rare-diseases", 24, 0.78, 0.79),
    ],
)
def test_real_papers_are_clustered_by_their_labels(data, name, k, purity, nmi):
    papers = sorted(collect([data / "diseases" / f"{name}.jsonl.gz"]), key=lambda r: r.id)
    labels = [paper.label for paper in papers]
    given_k, chosen = (clinic.cluster(papers, k=count)[0] for count in (k, None))
    scores = agreement(labels, given_k.labels)
    assert scores.purity >= purity and scores.nmi >= nmi
    assert agreement(labels, chosen.labels).purity >= scores.purity - 0.05
    assert len(chosen.clusters) <= 2 * k
    assert place_in_clusters(chosen, papers[::9], finder=Finder()) == chosen.labels[::9]
