import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from reviewing import FIRST, KNOWN, contents, load, rows, run, write
from synthetic import papers

from pubthemes.cli.app import app
from pubthemes.settings import Settings


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    here = tmp_path_factory.mktemp("analyze")
    first = write(here / "first.jsonl", [replace(FIRST[0], abstract=""), *FIRST[1:]])
    second = write(here / "second.jsonl", FIRST[90:97])
    second.write_text(second.read_text() + '\n{"title": broken\n{"title": "Steel bridges"}')
    return run("analyze", first, second, "-o", here / "out", "--runs", 20), here / "out"


def test_the_tables_have_the_promised_columns(analysed):
    outcome, out = analysed
    assert outcome.exit_code == 0
    promised = {
        "papers.csv": ["id", "title", "year", "theme", "confidence", "disease_cluster"],
        "themes.csv": ["theme", "title", "size", "group", "terms"],
        "disease_clusters.csv": ["disease_cluster", "name", "size", "concepts"],
    }
    for name, columns in promised.items():
        assert list(rows(out / name)[0])[: len(columns)] == columns
    placed = {(row["label"], row["theme"]) for row in rows(out / "papers.csv") if row["theme"]}
    assert len(placed) == len(dict(placed)) == len(rows(out / "themes.csv")) == len(KNOWN)


def test_the_terminal_lists_the_themes_under_their_groups(analysed):
    outcome, out = analysed
    lines = outcome.stdout.splitlines()
    groups = [theme["group"] for theme in rows(out / "themes.csv")]
    for theme in rows(out / "themes.csv"):
        [at] = [n for n, line in enumerate(lines) if line.split()[:2] == [theme["theme"], "20"]]
        heading = next(line for line in lines[at::-1] if not line.startswith(" "))
        is_alone = groups.count(theme["group"]) == 1
        assert heading.startswith("Themes with no close" if is_alone else f"{theme['group']} ")
        assert theme["title"] in lines[at]
    assert lines[-1] == f"Open {out / 'report.html'}" and "Finding themes" in outcome.stderr


def test_every_record_is_accounted_for(analysed):
    outcome, out = analysed
    for line in (
        "Read 100 records from first.jsonl",
        "Read 8 records from second.jsonl",
        "Merged 7 duplicates",
        "101 papers, 2 without an abstract",
        "100 papers placed (99%), 1 unplaced",
    ):
        assert line in outcome.stdout
    assert "second.jsonl, line 8" in outcome.stderr
    record = json.loads((out / "run.json").read_text("utf-8"))
    names = ("read", "duplicates", "unreadable", "papers", "without_abstract", "placed", "unplaced")
    assert [record["counts"][name] for name in names] == [108, 7, 1, 101, 2, 100, 1]
    assert len(record["merges"]) == 7 and record["unreadable"][0]["line"] == 8
    assert record["settings"]["runs"] == 20 and record["versions"]["pubthemes"]
    assert record["seconds"]["reading"] >= 0 and len(record["seconds"]) > 3


def test_evaluate_scores_themes_and_clusters(analysed):
    scores = json.loads(run("evaluate", analysed[1], "--json").stdout)
    assert scores["mesh"]["1"] == {"precision": 1, "recall": 1, "f1": 1}
    assert scores["placed"] == 100 / 101 and 0 < scores["npmi"]["5"] < scores["npmi"]["10"]
    text = run("evaluate", analysed[1], "--with-abstract").stdout
    assert "100.0% of 99 papers placed" in text and "purity 1.000" in text


def test_evaluate_agrees_with_the_independent_scorer(data, tmp_path):
    lines = run("convert", data / "themes" / "opioids.jsonl.gz").stdout.splitlines()[:400]
    source, out = tmp_path / "some.jsonl", tmp_path / "out"
    source.write_text("\n".join(lines), "utf-8")
    run("analyze", source, "-o", out, "--runs", 20)
    ours = json.loads(run("evaluate", out, "--with-abstract", "--json").stdout)
    command = [
        sys.executable,
        Path(__file__).parents[2] / "benchmarks" / "score.py",
        "themes",
        source,
        out,
    ]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [ours["mesh"]["1"]["f1"], ours["mesh"]["3"]["f1"], ours["placed"]] == pytest.approx(
        [theirs["theme_f1"], theirs["theme_f1_top3"], theirs["placed"]], abs=0.002
    )


def test_every_setting_has_an_option(tmp_path):
    options = "--method pav-em --detail 2 --seed 3 --start-clusters 9 --runs 11 --subject-terms 12"
    options += " --probability 0.5 --min-size 4 --sample 900 -k 3 --scheme tfidf --by treatments"
    options += " --themes 3 --stop-word trial --seed-theme asthma --titler phrases"
    outcome = run("analyze", write(tmp_path / "a", FIRST), "-o", tmp_path, "-q", *options.split())
    assert outcome.stderr == ""
    chosen, usual = vars(load(tmp_path).settings), vars(Settings())
    assert {name for name in chosen if chosen[name] == usual[name]} == {"parser", "threshold"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "input.txt"),
        (b"", "input.txt"),
        (bytes(range(256)), "input.txt"),
        (papers(1), "Too few"),
        (papers(5), "Too few"),
        ([replace(FIRST[0], id=str(n), pmid=str(n + 1), doi="") for n in range(30)], "Too few"),
    ],
)
def test_a_failed_run_says_why_and_leaves_earlier_results(analysed, tmp_path, content, cause):
    source, before = tmp_path / "input.txt", contents(analysed[1])
    if content is not None:
        source.write_bytes(content) if isinstance(content, bytes) else write(source, content)
    for out in (analysed[1], tmp_path / "new"):
        outcome = run("analyze", source, "-o", out, "--quiet")
        [line] = outcome.stderr.splitlines()
        assert outcome.exit_code == 1 and cause in line and not outcome.stdout
    assert contents(analysed[1]) == before and not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("analyze", 2, "FILE or a --query"),
        ("analyze a --method lda", 2, "consensus, pav-em"),
        ("analyze a --min-size 0", 2, "--min-size must be a whole number from 1 to 100,000"),
        ("analyze a -k 0", 2, "Error: -k must be"),
        ("analyze a --by drug", 2, "--by must be one of disease, symptom, treatment, not 'drug'."),
        ("analyze a --jobs 0", 2, "1 or more"),
        ("analyze a --seed many", 2, "--seed"),
        ("analyze a --column abstract", 2, "FIELD=HEADER"),
        ("analyze --query asthma --offline", 2, "--offline"),
        ("analyze a -o a/b", 1, "a is a file"),
        ("analyse a", 2, "analyze"),
        ("evaluate nowhere", 1, "does not exist"),
        ("evaluate a", 1, "Name the folder"),
        ("update . a", 1, "has no analysis.pubthemes"),
        ("edit a undo", 1, "Name the folder"),
    ],
)
def test_mistakes(tmp_path, monkeypatch, words, status, message):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a", FIRST)
    outcome = run(*words.split())
    assert outcome.exit_code == status and message in outcome.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_too_few_papers_names_the_duplicates(tmp_path):
    outcome = run("analyze", write(tmp_path / "a", FIRST[:2] * 20), "-o", tmp_path / "out")
    assert outcome.exit_code == 1 and "Merged 38 duplicates, which left 2 papers" in outcome.stderr


def test_an_archive_is_not_taken_for_a_zip_of_exports(analysed):
    assert "is a saved analysis" in run("convert", analysed[1] / "analysis.pubthemes").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to handle.")
def test_kill_ends_the_command_in_good_order():
    script = (
        "import atexit; from pubthemes.cli import main\n"
        "atexit.register(print, 'cleaned up'); main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", script, "convert", "-"], text=True, **pipes
    ) as job:
        assert job.stderr.readline() == "Reading...\n"
        job.terminate()
        assert (job.wait(), job.stdout.read(), job.stderr.read()) == (143, "cleaned up\n", "")


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from pubthemes.cli import main\n"
        "try: main()\n"
        "finally: sys.stderr.write(' '.join(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert done.returncode == 0 and "analyze" in done.stdout
    assert not {"numpy", "scipy", "rich", "lxml", "httpx", "pandas"} & set(done.stderr.split())


@pytest.mark.parametrize("name", [c.name or c.callback.__name__ for c in app.registered_commands])
def test_each_command_has_help(name):
    assert run(name, "--help").stdout.startswith(f"Usage: root {name}")


def test_the_demo_analyses_real_papers(tmp_path):
    pytest.importorskip("pubmed_parser")
    outcome = run("demo", "-o", tmp_path, "--offline")
    themes = rows(tmp_path / "themes.csv")
    assert outcome.exit_code == 0 and 1100 < len(rows(tmp_path / "papers.csv")) < 1300
    assert len(themes) > 15 and any("vaccin" in theme["title"].lower() for theme in themes)


def test_the_demo_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setattr("pubthemes.api.example._FILE", "absent")
    outcome = run("demo", "-o", tmp_path / "out")
    assert outcome.exit_code == 1 and "[demo]" in outcome.stderr
