import gzip
import io
import json

import exports
import pytest
from exports import PAPERS, essentials
from typer.testing import CliRunner

from pubthemes.cli.app import app
from pubthemes.errors import InputError, UsageError
from pubthemes.records import Source
from pubthemes.sources import collect, read_all


def test_every_record_is_accounted_for(save):
    files = [save(exports.ris(PAPERS), "a.txt"), save(exports.pubmed(PAPERS[:1]), "b.ris")]
    papers = collect(files)
    assert essentials(papers) == PAPERS
    assert papers.intake.sources == (Source("a.txt", "RIS", 2), Source("b.ris", "PubMed format", 1))
    assert [(merge.kept, merge.reason) for merge in papers.intake.merges] == [
        ("31000001", "same PMID")
    ]


def test_a_folder(save, tmp_path):
    save(exports.ris(PAPERS[:1]), "2019/refs.ris")
    save(exports.ris(PAPERS[1:]), "2021/refs.ris")
    save(b"%PDF-1.7", "paper.pdf")
    for name in (".DS_Store", "~$refs.xlsx", "out/analysis.pubthemes", "out/themes.csv"):
        save("title\nNot input\n", name)
    papers = collect(tmp_path)
    assert [paper.source for paper in papers] == ["2019/refs.ris", "2021/refs.ris"]
    assert [bad.source for bad in papers.intake.unreadable] == ["paper.pdf"]


def test_a_damaged_export_in_a_folder_is_not_passed_over(save, tmp_path):
    save(exports.ris(PAPERS), "a.ris")
    save(exports.pubmed_xml(PAPERS)[:-40], "b.xml")
    with pytest.raises(InputError, match=r"b\.xml: it is truncated"):
        collect(tmp_path)


def test_paths_with_nothing_to_read(save, tmp_path):
    with pytest.raises(InputError, match=r"gone\.ris: no such file"):
        collect(tmp_path / "gone.ris")
    with pytest.raises(InputError, match="holds no exports"):
        collect(tmp_path)
    save("Some notes.", "README")
    with pytest.raises(InputError, match="holds no exports"):
        collect(tmp_path)


def test_gzipped_standard_input(monkeypatch):
    piped = io.BytesIO(gzip.compress(exports.pubmed_xml(PAPERS).encode()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    papers = read_all("-")
    assert (essentials(papers), papers[0].source) == (PAPERS, "stdin")


@pytest.mark.parametrize(
    "options",
    [{}, {"limit": 5}, {"query": " "}, {"query": "a", "limit": 0}, {"query": "a", "offline": True}],
)
def test_arguments_that_cannot_be_meant(options):
    with pytest.raises(UsageError):
        collect(**options)


def test_convert_prints_duplicates_and_its_output_reads_back(save):
    text = "Title,Year,Authors,Decision,Language\n" + "One,2019,Roe A; Poe B,include,eng\n" * 2
    first = CliRunner().invoke(app, ["convert", str(save(text))])
    again = CliRunner().invoke(app, ["convert", "-"], input=first.stdout)
    rows, read_back = (
        [json.loads(line) for line in run.stdout.splitlines()] for run in (first, again)
    )
    assert len(rows) == 2
    assert (rows[0]["authors"], rows[0]["extra"]) == (["Roe A", "Poe B"], {"Decision": "include"})
    assert read_back[0] == rows[0] | {
        "source": "stdin",
        "extra": {"source": "input.dat", "Decision": "include"},
    }


def test_convert_gives_one_line_for_a_bad_file(save):
    path = save(b"")
    run = CliRunner().invoke(app, ["convert", "--quiet", str(path)])
    assert (run.exit_code, run.stdout, run.stderr) == (1, "", f"Error: {path}: it is empty.\n")
