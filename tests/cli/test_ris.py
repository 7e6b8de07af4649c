"""A reference comes out as it went in."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from reviewing import fitted, run

from pubthemes.export.ris import ris, ris_tags
from pubthemes.export.tables import Listing, assignments
from pubthemes.report.payload.references import public_papers
from pubthemes.sources import read_all

CHAPTER = """TY  - CHAP
ID  - 17
TI  - Sleep in wombats
AU  - Roe, Ann
A2  - Poe, Bo
ED  - Doe, Cy
T2  - Atlas of naps
T3  - Zoo series
PY  - 2020///
DA  - 2020/03/04
SP  - 349-69
PB  - Zoo Press
CY  - Hobart
SN  - 978-1
ET  - 2nd
DO  - https://doi.org/10.5555/q.1
AB  - They sleep.
AD  - A zoo
KW  - night; day
UR  - https://x.example/a?b=1&copy;
UR  - https://x.example/b
LB  - round one
C1  - maybe
M3  - Review
M3  - Textbook
ZZ  - unheard of
L1  - file:///Users/jo/Roe.pdf
N1  - Ask Jo.
RN  - Weak.
ER  -
"""
EMBASE = "TY  - CONF\nT1  - One\nN2  - Text.\nA1  - Roe, A.\nY1  - 2020//\nJF  - Gut\nER  - \n"


@pytest.fixture
def of(tmp_path):
    def result_of(*texts, **options):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.in").write_bytes(text.encode())
        paths = [tmp_path / f"{number}.in" for number in range(len(texts))]
        return holding(read_all(paths, offline=True, **options))

    return result_of


def holding(records):
    return replace(fitted(), records=tuple(records), placements=(), diseases=None)


def lines(text):
    return Counter(re.findall(r"(?m)^([A-Z][A-Z\d])  - +(\S.*?)\s*$", text))


def written(result):
    return ris(result, assignments(result)).decode()


def test_every_tag_survives_and_nothing_is_added(of):
    assert lines(written(of(CHAPTER))) == lines(CHAPTER)


def test_a_second_round_changes_nothing(of):
    once = written(of("title,pmid,Publisher,mine,retracted\nOne,31000001,Zoo Press,7,yes\n"))
    assert lines(written(of(once))) == lines(once)
    assert {("PB", "Zoo Press"), ("N1", "mine: 7")} < {*lines(once)} and once.count("Zoo") == 1
    assert of(once).records[0].retracted


def test_old_names_stay_unless_the_file_would_mix_them(of):
    assert not lines(EMBASE) - lines(written(of(EMBASE)))
    tags = [tag for tag, _ in lines(written(of(EMBASE, CHAPTER))).elements()]
    assert [tags.count(tag) for tag in ("TI", "AB", "AU", "T1", "N2", "A1")] == [2, 2, 2, 0, 0, 0]


def test_the_page_leaves_out_only_what_is_private(of):
    result = of(CHAPTER, "title,arm,Comments,File Attachments\nTwo,B,Dull,C:\\Jo\\a.pdf\n")
    whole = ris_tags(result, assignments(result))
    public = list(ris_tags(result, public_papers(Listing(result), range(2))))
    assert [[tag for tag in a if tag not in b] for a, b in zip(whole, public, strict=True)] == [
        [("L1", "file:///Users/jo/Roe.pdf"), ("RN", "Weak."), ("N1", "Ask Jo.")],
        [("L1", "C:\\Jo\\a.pdf"), ("N1", "Comments: Dull")],
    ]
    assert ("N1", "arm: B") in public[1]


@pytest.mark.parametrize(
    ("decision", "notes"),
    [("exclude", ["ASReview_irrelevant", "Mine"]), ("", ["Mine"])],
)
def test_the_current_decision_replaces_the_inputs(of, decision, notes):
    result = of("TY  - JOUR\nTI  - One\nN1  - ASReview_relevant\nN1  - Mine\nER  - \n")
    papers = [replace(paper, decision=decision) for paper in assignments(result)]
    assert [value for tag, value in next(ris_tags(result, papers)) if tag == "N1"] == notes


def test_every_tag_of_the_real_exports_survives(data):
    paths = [p for p in (data / "exports").iterdir() if re.search(rb"\nTY  - ", p.read_bytes())]
    assert len(paths) == 9
    for path in paths:
        given, out = lines(path.read_text("utf-8-sig")), lines(written(holding(read_all(path))))
        lost = [
            (tag, value)
            for tag, value in given
            if not any(t == tag and " ".join(value.split())[:20] in v for t, v in out)
        ]
        assert lost == [], path.name


def test_converted_lines_read_back_as_the_same_records(data, tmp_path):
    for path in sorted(set((data / "exports").iterdir()) - {data / "exports/expected.tsv"}):
        (tmp_path / "again").write_text(run("convert", path, "--offline").stdout, "utf-8")
        for first, second in zip(
            *(read_all(p, offline=True) for p in (path, tmp_path / "again")), strict=True
        ):
            extra = {"source": first.source, **first.extra}
            assert second == replace(first, source="again", extra=extra), path.name
