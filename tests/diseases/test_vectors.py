import os
import subprocess
import sys

import clinic
import numpy as np
import pytest

from pubthemes.diseases.schemes import VectorSource
from pubthemes.diseases.vectors import Vectors, concept_vectors
from pubthemes.errors import InputError, TooFewPapersError, UsageError
from pubthemes.progress import Progress
from pubthemes.records import Record

VECTORS = Vectors(
    {"colon": 0, "cancer": 1, "colon_cancer": 2}, np.array([[1, 0], [0, 2], [5, 5]]), 3
)


def test_equation_1_sums_words_and_equation_2_takes_the_term():
    phrases = ["colon cancer", "cancer", "lung cancer"]
    assert concept_vectors(phrases, VECTORS, "word").tolist() == [[1, 2], [0, 2], [0, 0]]
    assert concept_vectors(phrases, VECTORS, "term").tolist() == [[5, 5], [0, 2], [0, 0]]


@pytest.mark.parametrize("scheme", ["word", "term"])
def test_saved_vectors_give_the_clusters_of_the_run_that_trained_them(scheme, tmp_path):
    path, papers = tmp_path / "vectors.txt", clinic.papers(20)
    trained = clinic.cluster(papers, scheme=scheme, k=5, vectors=VectorSource(save_to=path))[0]
    loaded = clinic.cluster(papers, scheme=scheme, k=5, vectors=VectorSource(path))[0]
    assert path.read_text().split()[1] == "300"
    assert ("\nbreast_cancer " in path.read_text()) == (scheme == "term")
    assert loaded.labels == trained.labels
    first, second = (found.model.weighting.associations for found in (trained, loaded))
    assert first.nnz and np.array_equal(first.toarray(), second.toarray())


def test_training_repeats_in_another_process_and_order(tmp_path):
    script = (
        "import sys, pathlib, clinic; from pubthemes.diseases.schemes import VectorSource;"
        "source = VectorSource(None, clinic.papers(9, 1)[::-1], pathlib.Path(sys.argv[1]));"
        "clinic.cluster(clinic.papers(9)[::-1], scheme='term', vectors=source)"
    )
    here, there = tmp_path / "here.bin", tmp_path / "there.bin"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script, there], env=environment, check=True)
    source = VectorSource(None, clinic.papers(9, 1), here)
    clinic.cluster(clinic.papers(9), scheme="term", vectors=source)
    assert here.read_bytes() == there.read_bytes()


def test_background_papers_train_the_vectors_but_are_not_clustered():
    papers = [Record("a", "Asthma"), Record("b", "Breast cancer")]
    with pytest.raises(TooFewPapersError, match="background"):
        clinic.cluster(papers, scheme="term")
    names = clinic.cluster(
        papers, scheme="term", k=2, vectors=VectorSource(None, clinic.papers(9))
    )[1]
    assert names == {"a": "Asthma", "b": "Breast neoplasms"}


def test_vectors_that_would_be_ignored_are_refused(tmp_path):
    with pytest.raises(UsageError, match="ontology scheme uses no vectors"):
        clinic.cluster(clinic.papers(2), vectors=VectorSource(tmp_path / "v.txt"))
    with pytest.raises(UsageError, match="not trained"):
        VectorSource(tmp_path / "v.txt", clinic.papers(1)).check(["term"])


def test_a_file_that_lacks_the_concepts_is_explained(tmp_path):
    path, notes, progress = tmp_path / "v.txt", [], Progress()
    progress.note = notes.append
    path.write_text("1 2\nsteel 1 0\n")
    with pytest.raises(InputError, match="none of these papers' concepts"):
        clinic.cluster(clinic.papers(2), scheme="term", vectors=VectorSource(path))
    path.write_text("1 2\nasthma 1 0\n")
    clinic.cluster(clinic.papers(2), scheme="term", vectors=VectorSource(path), progress=progress)
    assert "no terms of several words" in notes[0]
