"""The page's files are the command's, without what is private."""

import base64
import csv
import io
import re
import zlib
from dataclasses import replace

import pytest
import rispy
from report.browsing import download, go
from report.sample import HOSTILE, hostile, sample, with_records, with_theme

from pubthemes.export.formats import Request, export
from pubthemes.export.selection import Selection
from pubthemes.intake import Originals
from pubthemes.report import render

SECRETS = ("Ask Anna first", "/home/anna/Zotero", "I doubt these numbers of theirs")


def whole_references():
    result = with_records(
        sample(),
        reference_type="CHAP",
        volume="12",
        issue="3",
        pages="10-12",
        authors=("Møller, A", "-Li, B", "Møller, A"),
        keywords=("eye, drops", 'the "best"'),
        affiliations=("Lund, Sweden",),
        tags=(("PB", "Press & Co"), ("SN", "1234-5678"), ("UR", "https://example.org/a")),
    )
    records = [
        replace(record, extra={"score": row / 4 - 3, "read": row % 2 == 0, "=arm": "+A"})
        for row, record in enumerate(result.records)
    ]
    records[57] = replace(records[57], abstract="")
    records[56] = replace(records[56], title="", abstract='Two\nlines,\x01  with "marks" 𝛽')
    records[55] = replace(
        records[55], title="\u2003A\u00a0 b\u2028\x85c \ufeff", authors=(" ", "$& x")
    )
    records[54] = replace(records[54], mesh=("Eye", "eye, drops"), chemicals=("Eye", "Timolol"))
    records[53] = replace(records[53], mesh=("Eye", "Eye"), keywords=("a\r\nKW\t  - abstract",))
    records[52] = replace(records[52], mesh=("Eye", "Two  words", ""), chemicals=("Eye", "Timolol"))
    return replace(result, records=tuple(records))


def with_secrets(result):
    records = tuple(
        replace(
            record,
            notes=(SECRETS[0],),
            tags=(*record.tags, ("L1", f"{SECRETS[1]}/{record.id}.pdf")),
            extra={**record.extra, "My view": f"{SECRETS[2]} {record.id}"},
        )
        for record in result.records
    )
    originals = (Originals("P000", records[:2]),)
    return replace(result, records=records, intake=replace(result.intake, originals=originals))


def exported(result, format, *themes):
    [content] = export(result, Request(format, Selection(themes))).files.values()
    return content


def unpacked(html):
    """The page with all that is packed into it."""
    parts = re.findall(r'id="packed-\w+"[^>]*>([^<]*)', html)
    assert len(parts) > 3
    return html + "".join(zlib.decompress(base64.b64decode(part)).decode() for part in parts)


@pytest.mark.parametrize("make", [whole_references, hostile])
def test_downloads_equal_the_exports_byte_for_byte(visit, make):
    result = make()
    page = visit(result=result)
    for address, themes in (("theme/T1", ["T1"]), ("group/G2", ["G2"]), ("papers", [])):
        go(page, address)
        for format in ("csv", "ris"):
            assert download(page, format.upper()) == exported(result, format, *themes)


def test_a_download_lacks_only_the_abstracts_that_the_page_lacks(visit, monkeypatch):
    monkeypatch.setattr("pubthemes.report.page.MOST_ABSTRACTS", 8)
    result = whole_references()
    ours = rispy.loads(download(visit("papers", result), "RIS").decode())
    whole = rispy.loads(exported(result, "ris").decode())
    assert sum("abstract" in entry for entry in ours) == 8
    assert [entry | {"abstract": ""} for entry in ours] == [e | {"abstract": ""} for e in whole]


def test_only_private_fields_set_them_apart(visit):
    public = whole_references()
    private = with_secrets(public)
    assert all(secret in exported(private, "ris").decode() for secret in SECRETS)
    html = unpacked(render(private))
    assert [secret for secret in SECRETS if secret in html] == []
    page = visit("theme/T1", private)
    assert download(page, "RIS") == exported(public, "ris", "T1")
    assert download(page, "CSV") == exported(public, "csv", "T1")


def test_a_hidden_theme_leaves_no_trace_in_the_file():
    html = unpacked(render(with_theme(sample(), "T4", hidden=True)))
    assert "Eye drops, study" in html
    assert "Laser surgery" not in html


def test_downloads_hold_the_whole_list_in_its_order(visit):
    page = visit("theme/T1?from=2015&sort=oldest")
    rows = list(csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig"))))
    ids = [f"P{first + 5 - step:03}" for first in range(30, 60, 6) for step in range(6)]
    assert [row["id"] for row in rows] == ids
    assert [entry["id"] for entry in rispy.loads(download(page, "RIS").decode())] == ids


def test_text_stays_text_in_a_spreadsheet(visit):
    page = visit("theme/T1", hostile())
    files = [download(page, "CSV")]
    go(page, "evidence?rows=f.journal")
    files.append(download(page, "CSV"))
    for content in files:
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        cells = [cell for row in rows for cell in row]
        assert f"'+{HOSTILE}" in cells
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
