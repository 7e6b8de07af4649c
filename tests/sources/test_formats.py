"""What holds for every format."""

import csv
import gzip
import random

import exports
import pytest
from exports import PAPERS, WRITERS, essentials
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pubthemes.errors import InputError
from pubthemes.sources import limits, read_all

every_format = pytest.mark.parametrize("write", WRITERS)
TEXT_WRITERS = WRITERS[:-2]
quick = settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])

RESAVES = {
    "as written": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank lines around": lambda text: f"\n \n{text}\n\n \n".encode(),
    "no final line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}


@every_format
@pytest.mark.parametrize("how", RESAVES)
def test_a_resaved_file_gives_the_same_papers(read, write, how):
    papers = read(RESAVES[how](write(PAPERS)))
    assert essentials(papers) == PAPERS
    assert [paper.id for paper in papers] == ["31000001", "31000002"]
    assert papers.intake.unreadable == ()


@pytest.mark.parametrize("write", TEXT_WRITERS)
def test_windows_encoding_and_a_title_above(read, write):
    text = "# Search of 3 March, for Zoë\n\n" + write(PAPERS)
    assert essentials(read(text.encode("cp1252"))) == PAPERS


@pytest.mark.parametrize("write", [write for write in WRITERS if write is not exports.endnote_xml])
def test_joined_files(read, write):
    joined = b"".join(write([paper]).encode("utf-8-sig") for paper in PAPERS)
    assert essentials(read(joined)) == PAPERS


@pytest.mark.parametrize(
    "write", [exports.pubmed, exports.ris, exports.endnote, exports.json_lines]
)
def test_files_joined_with_no_line_end_between(read, write):
    assert essentials(read("".join(write([paper]).rstrip() for paper in PAPERS))) == PAPERS


@pytest.mark.parametrize("title", ["Engineered Vγ9Vδ2 T cells", "PSMA×CD3 in mice", "肺癌"])
def test_short_utf8_is_not_taken_for_cp1252(read, title):
    assert read(f"title\n{title}\n")[0].title == title


def test_a_stray_nul_is_not_binary(read):
    assert essentials(read(exports.ris(PAPERS).replace("Deep ", "Deep\0"))) == PAPERS


def test_an_abstract_that_quotes_another_format(read):
    text = 'title,abstract\nFormats,"A record reads:\nTY  - JOUR\nPMID- 1\n@misc{a,"\n'
    assert [paper.title for paper in read(text)] == ["Formats"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (random.Random(0).randbytes(5000), "binary"),
        (bytes(5000), "binary"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        (b"<svg><g/></svg>", "<svg> is not PubMed's or EndNote's"),
        (b"PK\x03\x04 cut", "truncated or damaged"),
        (b"\x1f\x8b\x07 not gzip at all", "gzip data is damaged"),
        (b"Dear Sam,\n\nHere is the list.\nIt is long.\nI hope.\nAbstract\nYours\n", "no format"),
        (b"name,price\npear,3\n", "among its columns (name, price)"),
        (b"title,abstract\n", "no records"),
        (b'{"name": "pear"}\n', "among its keys (name)"),
        (exports.article_set(), "no records"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_what_is_no_export_is_refused_with_the_cause(refusal, content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    "write",
    [exports.pubmed, exports.pubmed_xml, exports.endnote_xml, exports.json_lines, exports.bibtex],
)
def test_a_truncated_file_is_refused(refusal, write):
    text = write(PAPERS)
    assert "truncated" in refusal(text[: text.index("burrows were")])


def test_truncated_gzip_table_and_abstract_text_are_refused(refusal):
    assert "truncated" in refusal(gzip.compress(exports.ris(PAPERS).encode())[:-20])
    assert "truncated" in refusal(exports.table(PAPERS[::-1])[:-20])
    assert "truncated" in refusal(exports.table(PAPERS * 2)[:-20])
    assert "truncated" in refusal(exports.abstract_text(PAPERS)[:-30])


@every_format
def test_the_limit_on_a_record(read, refusal, monkeypatch, write):
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 150)
    assert len(read(write(PAPERS))) == 2
    assert "limit of 150 characters" in refusal(write([PAPERS[0] | {"abstract": "long " * 40}]))


def test_the_limits_on_decompressed_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MB)
    assert "limit of 400 times" in refusal(gzip.compress(b"\n" * 8 * limits.MB))
    monkeypatch.setattr(limits, "LOADED_BYTES", limits.MB)
    assert "limit of 1 MB" in refusal(b"12345678\n" * 200_000)


WORD = st.text(st.sampled_from("abcXYZ019éβ肺-+,.;:'\"()</%"), min_size=1, max_size=8)
SENTENCE = st.lists(WORD, max_size=12).map(lambda words: " ".join(["the", *words, "in mice"]))
PAPER = st.fixed_dictionaries(
    {
        "pmid": st.integers(10_000, 99_999_999).map(str),
        "title": SENTENCE,
        "abstract": SENTENCE.map(
            lambda text: f"we saw that all of {text} " + "and so on " * 3 + "."
        ),
        "year": st.integers(1900, 2030),
    }
)


@every_format
@quick
@given(papers=st.lists(PAPER, min_size=1, max_size=4))
def test_any_papers_come_back_as_written(read, write, papers):
    assert essentials(read(write(papers))) == papers


@every_format
@settings(quick, max_examples=60)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_file_gives_records_or_a_plain_error(read, write, seed):
    chance = random.Random(seed)
    content = bytearray(write(PAPERS).encode())
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content))
        junk = bytes(chance.choices(b'\n\t",;{}[]<>&\\@%-1A \xff', k=chance.randint(0, 3)))
        content[start : start + chance.randint(0, 30)] = junk
    try:
        papers = read(bytes(content))
    except InputError as error:
        assert "input.dat: " in str(error) and "\n" not in str(error)
    else:
        assert papers.intake.sources[0].records == len(papers) > 0
        assert all(paper.id for paper in papers)


def test_the_real_exports(data):
    with (data / "exports/expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 30
    for row in rows:
        papers = read_all(data / "exports" / row["file"], offline=True)
        found = {
            "records": str(len(papers)),
            "records_with_abstract": str(sum(bool(paper.abstract) for paper in papers)),
            "records_with_mesh": str(sum(bool(paper.mesh) for paper in papers)),
            "first_title": papers[0].title,
        }
        assert row | found == row
        assert papers.intake.unreadable == ()
