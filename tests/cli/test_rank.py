import pytest
from reviewing import FIRST, MORE, contents, fitted, rows, run, save, write

SUBJECT = FIRST[0].label
RELEVANT = [paper for paper in FIRST if paper.label == SUBJECT]
A, B, C = RELEVANT[:3]


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    save(fitted(), folder)
    return folder


@pytest.fixture(scope="module")
def expected(review):
    return run("rank", review, "--like", A.id, "--like", B.pmid, "--like", C.doi).stdout


def test_it_prints_the_other_papers_likeliest_first_and_changes_nothing(review, expected):
    table = rows(expected)
    assert [int(row["rank"]) for row in table] == list(range(1, len(FIRST) - 2))
    assert {row["id"] for row in table[: len(RELEVANT) - 3]} == {p.id for p in RELEVANT[3:]}
    before = contents(review)
    assert run("rank", review, "--like", A.id, B.id, C.id).stdout == expected
    assert run("rank", review, "--like", f"{A.pmid}, {B.pmid},{C.doi}").stdout == expected
    assert contents(review) == before


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{A.id}\n{B.pmid}\nhttps://doi.org/{C.doi}\n77\n", "utf-8"),
        (f'PMID\r\n"{A.pmid}"\r\n{B.pmid}\r\n{C.pmid}\r\n77\r\n', "utf-8-sig"),
        (f"PMID: {A.pmid}; PMID: {B.pmid};{C.pmid}; 77", "utf-16"),
    ],
)
def test_a_file_of_names(review, expected, tmp_path, text, encoding):
    (file := tmp_path / "known.txt").write_bytes(text.encode(encoding))
    outcome = run("rank", review, "--like", file)
    assert outcome.stdout == expected
    assert "Not in this analysis: 77" in outcome.stderr


def test_an_export_of_papers_that_the_analysis_lacks(review, tmp_path):
    outside = [paper for paper in MORE if paper.label == SUBJECT]
    outcome = run("rank", review, "--like", write(tmp_path / "known.jsonl", outside))
    top = {row["id"] for row in rows(outcome.stdout)[: len(RELEVANT)]}
    assert top == {paper.id for paper in RELEVANT}
    assert f"used to rank: {outside[0].id}" in outcome.stderr


def test_with_nothing_to_learn_from_it_says_so(review):
    outcome = run("rank", review)
    assert len(rows(outcome.stdout)) == len(FIRST) and "No paper is known" in outcome.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--like", "77"], "none of the known papers: 77"), (["77"], "--like")],
)
def test_mistakes(review, arguments, message):
    outcome = run("rank", review, *arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "") and message in outcome.stderr
