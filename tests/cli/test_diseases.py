import csv
import json

import clinic
import pytest
from typer.testing import CliRunner

from pubthemes.cli.app import app


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--quiet"])


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def papers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fields = ("id", "title", "abstract", "label")
    rows = [{name: getattr(paper, name) for name in fields} for paper in clinic.papers(20)]
    return write(tmp_path / "papers.jsonl", [*rows, {"id": "x", "title": "Steel bridges"}])


def test_diseases_writes_its_tables_and_scores_the_labels(papers, tmp_path):
    done = run("diseases", papers, "-o", "out")
    assert done.exit_code == 0, done.output
    assert "purity 1.000, F1 1.000" in done.stdout and "1 paper with no disease" in done.stdout
    names = {
        row["disease_cluster"]: row["name"] for row in table(tmp_path / "out/disease_clusters.csv")
    }
    found = {row["id"]: row["disease_cluster"] for row in table(tmp_path / "out/papers.csv")}
    assert (len(names), names[found["asthma007"]], found["x"]) == (3, "Asthma", "")


def test_by_takes_kinds_as_people_type_them(papers):
    done = run("diseases", papers, "--by", "Symptoms, treatments", "-k", 2)
    assert "Aspirin" in done.stdout and "Nausea" in done.stdout and "Asthma" not in done.stdout


def test_closest_lists_neighbours_with_their_cosines(papers, tmp_path):
    vectors = clinic.term_vectors(tmp_path / "v.txt")
    done = run("closest", papers, "--to", "Breast Cancer", "--top", 2, "--vectors", vectors)
    assert [line.split()[2:] for line in done.stdout.splitlines()[1:]] == [
        [f"{1.04**-0.5:.3f}", "7", "breast", "tumors"],
        [f"{1.16**-0.5:.3f}", "6", "triple", "negative", "breast", "cancer"],
    ]


def test_sweep_scores_every_scheme_and_draws_the_figures(papers, tmp_path):
    done = run("sweep", papers, "--max-k", 3, "-o", "out")
    assert done.exit_code == 0, done.output
    rows = table(tmp_path / "out/sweep.csv")
    schemes = ("ontology", "tfidf", "word", "term")
    assert [(row["scheme"], row["k"]) for row in rows] == [(s, k) for s in schemes for k in "23"]
    assert [float(row["purity"]) for row in rows[:2]] == [0.6667, 1]
    assert len(table(tmp_path / "out/sweep_by_label.csv")) == 8 * 3
    for name in ("sweep_f1", "sweep_purity", "concept_lengths"):
        assert (tmp_path / f"out/{name}.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("diseases steel.jsonl", 1, "no title or abstract mentions a disease"),
        ("diseases papers.jsonl -k 99", 1, "the number of papers is 61"),
        ("diseases papers.jsonl -k 0", 2, "k must be"),
        ("diseases papers.jsonl --scheme bert", 2, "scheme must be one of"),
        ("diseases papers.jsonl --by gene", 2, "disease, symptom, treatment"),
        ("diseases papers.jsonl --scheme word --vectors steel.jsonl", 1, "word2vec"),
        ("diseases papers.jsonl --background steel.jsonl", 2, "uses no vectors"),
        ("diseases papers.jsonl --threshold 0.5", 2, "uses no vectors"),
        ("diseases papers.jsonl --annotations other.pubtator", 1, "for other papers"),
        ("closest papers.jsonl --to astma", 1, "Did you mean 'asthma'"),
        ("closest papers.jsonl --to asthma --scheme tfidf", 2, "word or term"),
        ("sweep steel.jsonl", 1, '"label"'),
    ],
)
def test_bad_input_gets_one_line(papers, tmp_path, command, status, message):
    write(tmp_path / "steel.jsonl", [{"id": "1", "title": "Steel bridges"}])
    (tmp_path / "other.pubtator").write_text(
        "9|t|Asthma\n9|a|Text.\n9\t0\t6\tAsthma\tDisease\tMESH:D001249\n"
    )
    done = run(*command.split())
    assert (done.exit_code, done.stdout) == (status, "")
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert not list(tmp_path.glob("pubthemes-*/*"))
