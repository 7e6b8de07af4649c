import json
import shlex
from dataclasses import replace

import pytest
from eutils import serve
from exports import article, article_set
from reviewing import (
    FIRST,
    MORE,
    OTHER_FIELD,
    contents,
    fitted,
    load,
    rows,
    run,
    save,
    theme_on,
    write,
)

import pubthemes
from pubthemes.errors import StorageError
from pubthemes.sources.pubmed import eutils

ACTIVE = "\x1b]0;x\x07\x1b[31m[bold]\u202e\x9b"


@pytest.fixture
def out(tmp_path):
    save(fitted(), tmp_path / "out")
    return tmp_path / "out"


def edit(out, words):
    return run("edit", out, *shlex.split(words))


def test_assign_prints_the_columns_of_papers_csv_and_changes_nothing(out, tmp_path):
    before = contents(out)
    printed = rows(run("assign", out, write(tmp_path / "a", [*FIRST, *MORE])).stdout)
    for row, stored in zip(printed, rows(out / "papers.csv"), strict=False):
        assert list(row) == list(stored) and row == {**stored, "source": "a"}
    assert [row["theme"] for row in printed[100:]] == [theme_on(fitted(), p.label) for p in MORE]
    assert contents(out) == before


def test_update_says_what_changed_and_then_changes_nothing(out, tmp_path):
    source = write(tmp_path / "a", [*MORE, *OTHER_FIELD, *FIRST[:3]])
    said = run("update", out, source).stdout
    assert "25 new papers: 10 joined earlier themes, 15 formed new ones, 0 unplaced" in said
    assert "3 papers were in the analysis already" in said
    assert "1 new theme:" in said and "5 themes grew:" in said
    assert (
        len(rows(out / "papers.csv")) == 125 and "updated on" in (out / "report.html").read_text()
    )
    before = contents(out)
    assert "Nothing is new" in run("update", out, source).stdout and contents(out) == before


def test_update_of_disease_clusters_says_which_grew(tmp_path):
    run("diseases", write(tmp_path / "a", FIRST), "-o", tmp_path)
    said = run("update", tmp_path, write(tmp_path / "b", MORE[:1])).stdout
    assert ["1", "21", "Asthma"] in [line.split()[1:] for line in said.splitlines()]
    assert "has no themes" in run("edit", tmp_path, "hide", "T1").stderr


def test_disease_clusters_alone_replace_themes_only_when_told_to(out, tmp_path):
    source, before = write(tmp_path / "a", FIRST), contents(out)
    refused = run("diseases", source, "-o", out)
    assert refused.exit_code == 1 and "has themes and a report" in refused.stderr
    with pytest.raises(StorageError, match="has themes and a report"):
        pubthemes.cluster_diseases(FIRST).save(out)
    assert contents(out) == before
    for options in (["--replace"], []):
        assert run("diseases", source, "-o", out, *options).exit_code == 0
    assert not (out / "report.html").exists()


def test_a_group_stands_for_its_themes(out):
    group = fitted().themes[0].group
    within = ", ".join(theme.id for theme in fitted().themes if theme.group == group)
    assert edit(out, f"hide {group}").stdout.startswith(f"Hid {within}\n")
    assert f"is a group. Name one of its themes: {within}." in edit(out, f"split {group}").stderr
    assert edit(out, "merge T1,T2").stdout.startswith("Merged T2 into T1")


def test_a_new_title_keeps_only_printable_text(out):
    run("edit", out, "rename", "T1", "Red\x1b\x00 \udcffeyes\u202e")
    assert load(out).theme("T1").title == "Red eyes"


def test_update_needs_files_or_a_saved_query(out):
    outcome = run("update", out)
    assert outcome.exit_code == 2 and "not made from a query" in outcome.stderr


@pytest.fixture
def pubmed(monkeypatch):
    """A PubMed whose `papers` can change, and whose `hits` are those that match the query."""
    with serve() as (pubmed, address):
        monkeypatch.setenv("PUBTHEMES_EUTILS_URL", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(eutils, "INTERVAL", 0)
        monkeypatch.setattr(eutils, "BACKOFF", 0)
        pubmed.papers = {int(paper.pmid): paper for paper in FIRST}
        pubmed.hits, search = list(pubmed.papers), pubmed.answer

        def answer(path, form):
            if "id" not in form:
                return search(path, form)
            wanted = [(n, pubmed.papers.get(int(n))) for n in form["id"].split(",")]
            return article_set(*(xml(n, paper) for n, paper in wanted if paper))

        pubmed.answer = answer
        yield pubmed


def xml(pmid, paper):
    kind = "Retracted Publication" if paper.retracted else "Journal Article"
    kinds = f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
    return article(pmid, paper.title, paper.abstract).replace("</Article>", f"{kinds}</Article>")


def test_update_reruns_the_saved_query(pubmed, tmp_path):
    pubmed.papers[1000] = replace(FIRST[0], abstract="")
    assert run("analyze", "--query", "invented", "-o", tmp_path, "--runs", 20).exit_code == 0
    assert "Nothing is new" in run("update", tmp_path).stdout

    pubmed.papers |= {1000: FIRST[0], 1001: replace(FIRST[1], retracted=True), 2000: MORE[0]}
    del pubmed.papers[1002]
    pubmed.hits = [pmid for pmid in pubmed.papers if pmid != 1003]
    said = run("update", tmp_path).stdout
    for what, id in (
        ("given an abstract", 1000),
        ("retracted", 1001),
        ("deleted from PubMed", 1002),
    ):
        assert f"1 earlier paper since {what}:\n  {id}  " in said
    table = {row["id"]: row for row in rows(tmp_path / "papers.csv")}
    assert len(table) == 101 and table["2000"]["theme"] == table["1005"]["theme"]
    assert [id for id in table if table[id]["deleted"]] == ["1002"] and table["1001"]["retracted"]
    assert json.loads((tmp_path / "run.json").read_text("utf-8"))["search"]["hits"] == 99

    before, asked = contents(tmp_path), len(pubmed.requests)
    assert run("update", tmp_path, "--offline").exit_code == 2 and len(pubmed.requests) == asked
    assert "Nothing is new" in run("update", tmp_path).stdout
    pubmed.script = [(500, "Down")] * 50
    assert run("update", tmp_path).exit_code == 1 and contents(tmp_path) == before

    pubmed.script, pubmed.papers[1002] = [], FIRST[2]
    run("update", tmp_path)
    assert not any(row["deleted"] for row in rows(tmp_path / "papers.csv"))


def test_edits_rewrite_the_files_and_undoing_restores_them(out):
    before = contents(out)
    steps = ["rename T1 'A title'", "merge T2 T3 --title Two", "split T2 --into 2", "hide T4 T5"]
    steps += ["unhide T5", f"move {FIRST[0].pmid} {FIRST[1].pmid} unplaced"]
    for step in steps:
        report = (out / "report.html").read_bytes()
        assert edit(out, step).exit_code == 0 and (out / "report.html").read_bytes() != report
    themes = {row["theme"]: row for row in rows(out / "themes.csv")}
    assert list(themes) == ["T1", "T4", "T5", "T6", "T7"] and themes["T1"]["title"] == "A title"
    assert [id for id in themes if themes[id]["hidden"]] == ["T4"]
    assert [row["theme"] for row in rows(out / "papers.csv")].count("") == 2
    listed = edit(out, "").stdout
    assert 'Split T2 "Two" into T6, T7' in listed and "(hidden)" in listed
    for _ in steps:
        assert edit(out, "undo").stdout.startswith("Undid: ")
    assert all(contents(out)[name] == before[name] for name in ("papers.csv", "themes.csv"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rename T1", "Write it as"),
        ("rename T1 two words", "Write it as"),
        ("merge", "Write it as"),
        ("merge T1", "two different themes"),
        ("delete T1", "must be one of"),
        ("hide T1 T77", "no theme 'T77'"),
        ("hide T1 --into 3", "only with split"),
        ("undo", "no edit"),
    ],
)
def test_a_mistaken_edit_changes_nothing(out, words, message):
    before, outcome = contents(out), edit(out, words)
    assert outcome.exit_code == 2 and message in outcome.stderr and contents(out) == before


def test_text_cannot_drive_the_terminal(out, tmp_path):
    odd = [replace(MORE[0], id=f"\x01={ACTIVE}", title=f"{ACTIVE}\nasthma")] * 2
    source = write(tmp_path / "odd\x1b[2J.jsonl", odd)
    assigned = run("assign", out, source)
    assert rows(assigned.stdout)[0]["id"].startswith("' =")
    for outcome in (
        assigned,
        run("edit", out, "rename", "T1", ACTIVE),
        run("update", out, source),
        run("edit", out, "hide", ACTIVE),
    ):
        assert "[bold]" in outcome.output and not set("\x1b\x07\u202e\x9b") & set(outcome.output)


def test_convert_fetches_a_query(pubmed):
    lines = run("convert", "--query", "invented", "--limit", 3).stdout.splitlines()
    titles = {paper.pmid: paper.title for paper in FIRST}
    assert [row["title"] == titles[row["pmid"]] for row in map(json.loads, lines)] == [True] * 3


def test_a_search_added_to_a_file_keeps_both_accounts_and_the_query(pubmed, tmp_path):
    papers = pubthemes.search("invented", limit=5) + pubthemes.read(write(tmp_path / "a", FIRST))
    analysis = pubthemes.cluster_diseases(papers)
    intake = analysis.result.intake
    assert [source.records for source in intake.sources] == [5, 100] and len(intake.merges) == 5
    pubmed.papers[2000] = MORE[0]
    pubmed.hits = list(pubmed.papers)
    assert analysis.update(limit=101).added == ("2000",)
