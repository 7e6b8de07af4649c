import json

from typer.testing import CliRunner

from pubthemes.cli.app import app


def run(tmp_path, paper, *options):
    (tmp_path / "papers.jsonl").write_text(json.dumps(paper) + "\n")
    arguments = ["concepts", tmp_path / "papers.jsonl", "--quiet", *options]
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_prints_a_line_for_each_mention_and_kind(tmp_path):
    result = run(tmp_path, {"id": 'a"1', "title": "Fever", "abstract": "After β-blockers."})
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert not any(line.pop("negated") for line in lines)
    ancestors = [line.pop("ancestors") for line in lines]
    assert [tuple(line.values()) for line in lines] == [
        ('a"1', 0, 5, "Fever", "disease", "MESH:D005334", "Fever"),
        ('a"1', 0, 5, "Fever", "symptom", "MESH:D005334", "Fever"),
        ('a"1', 12, 22, "β-blockers", "treatment", "MESH:D000319", "Beta-blockers"),
    ]
    assert list(lines[0]) == ["id", "start", "end", "text", "kind", "concept", "name"]
    assert "MESH:D012816" in ancestors[0]


def test_a_negated_mention_is_marked(tmp_path):
    result = run(tmp_path, {"id": "1", "title": "Gout in people without asthma"})
    lines = map(json.loads, result.stdout.splitlines())
    assert [(line["text"], line["negated"]) for line in lines] == [
        ("Gout", False),
        ("asthma", True),
    ]


def test_another_kind_is_printed_when_asked_for(tmp_path):
    (tmp_path / "mine.csv").write_text("name,kind\nalert,intervention\n")
    paper, own = {"id": "1", "title": "Alerts for gout"}, ("--vocabulary", tmp_path / "mine.csv")
    assert json.loads(run(tmp_path, paper, *own).stdout)["text"] == "gout"
    assert (
        json.loads(run(tmp_path, paper, *own, "--kind", "Interventions").stdout)["text"] == "Alerts"
    )
    refused = run(tmp_path, paper, "--kind", "intervention")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "gene, species" in refused.stderr


def test_genes_are_printed_only_when_asked_for(tmp_path):
    paper = {"id": "1", "title": "BRCA1 mutations in mice with breast cancer"}
    assert json.loads(run(tmp_path, paper).stdout)["kind"] == "disease"
    lines = run(tmp_path, paper, "--kind", "gene", "--kind", "species").stdout.splitlines()
    found = [(line["text"], line["kind"]) for line in map(json.loads, lines)]
    assert found == [("BRCA1", "gene"), ("mice", "species")]


def test_says_when_there_is_nothing(tmp_path):
    result = run(tmp_path, {"id": "1", "title": "Bridges of Paris"})
    assert (result.exit_code, result.stdout) == (0, "")
    assert "mention no disease" in result.stderr


def test_a_users_names_cannot_drive_the_terminal(tmp_path):
    (tmp_path / "mine.tsv").write_text("name\tsynonyms\nZ\x1b[2J\u202e\tzorp\n", "utf-8")
    result = run(tmp_path, {"id": "1", "title": "Zorp"}, "--vocabulary", tmp_path / "mine.tsv")
    assert json.loads(result.stdout)["name"] == "Z\x1b[2J\u202e"
    assert result.stdout.rstrip("\n").isprintable()


def test_annotations_for_other_papers_fail_in_one_line(tmp_path):
    (tmp_path / "marks").write_text("9\t0\t4\tGout\tDisease\tD006073\n")
    result = run(tmp_path, {"id": "1", "title": "Gout"}, "--annotations", tmp_path / "marks")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "for other papers" in result.stderr
