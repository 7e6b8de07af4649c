"""The rows of tests/cases/expected.tsv that concern reading."""

import subprocess
import sys
from pathlib import Path

import pytest

from pubthemes.sources import collect, read_all

CASES = Path(__file__).parents[1] / "cases"
TITLES = ["Lantern light and sleep in harbour pilots", "Salt spray and wheeze among net menders"]
ABSTRACTS = ["Pilots who read by lantern slept longer.", "Wheeze was twice as common on the quay."]
BOTH = {"title": TITLES, "abstract": ABSTRACTS}
PMIDS = ["39100001", "39100002"]

RIGHT = {
    "openalex-display-name.csv": {"title": TITLES, "journal": ["Harbour Medicine", "Coastal Lung"]},
    "openalex-inverted-index.json": {
        **BOTH,
        **{"pmid": PMIDS, "mesh": [("Sleep",)] * 2, "journal": ["Harbour Medicine"] * 2},
        "authors": [("Tam Orwick",)] * 2,
    },
    "clinicaltrials.csv": {**BOTH, "year": [2020, 2021], "id": ["NCT09000001", "NCT09000002"]},
    "ris-type-tag-mid-record.ris": {
        **{"year": [2020, 2021], "authors": [("Orwick, T.",), ("Vale, R.",)]},
        **{"journal": ["Harbour Medicine", "Coastal Lung"], **BOTH},
    },
    "ris-line-starts-with-er.ris": {
        "abstract": ["Tumours were of two kinds. ER - positive ones were rare."],
        "year": [2020],
    },
    "pubmed-superscript.xml": {"abstract": ["Bilge water held 10^5 germs per ml."]},
    "html-in-abstract.ris": {
        "title": ["Vibrio rash in harbour pilots"],
        "abstract": ["Pilots who read by lantern slept longer. Rash was rare."],
    },
    "pmid-in-u1.ris": {"pmid": PMIDS[:1]},
    "semantic-scholar-ids.json": {"doi": ["10.5555/q.1"], "pmid": PMIDS[:1]},
    "dimensions-journal.csv": {"journal": ["Harbour Medicine"], "pages": ["10-19"], "year": [2020]},
    "cochrane-plain-text.txt": {
        **BOTH,
        **{"year": [2020] * 2, "journal": ["Harbour medicine"] * 2},
        **{"authors": [("Orwick T", "Penn L")] * 2, "doi": ["10.5555/q.1", "10.5555/q.2"]},
    },
    "europe-pmc-reply.json": {**BOTH, "pmid": PMIDS, "year": [2020] * 2},
    "stray-quotes.tsv": {"abstract": [f"Text {n}" for n in range(6)], "year": [2020] * 6},
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_values(name):
    papers = read_all(CASES / name)
    assert {field: [getattr(p, field) for p in papers] for field in RIGHT[name]} == RIGHT[name]
    assert papers.intake.unreadable == ()


def test_papers_with_a_placeholder_go_by_their_titles():
    papers = collect(CASES / "placeholder-abstract.jsonl")
    bare = [paper for paper in papers if not paper.abstract]
    assert (len(papers), len(bare)) == (33, 9)
    assert all(paper.tagged("AB")[0].startswith("No summary is held") for paper in bare)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of memory")
def test_a_far_cell_takes_little_memory():
    program = (
        "import sys; from pubthemes.sources import read_all; papers = read_all(sys.argv[1]);"
        "print(len(papers), open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", program, CASES / "far-cell.xlsx"])
    papers, kilobytes = map(int, output.split())
    assert papers == 1 and kilobytes < 500_000
