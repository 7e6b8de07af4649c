from dataclasses import astuple, replace
from xml.etree import ElementTree

from reviewing import FIRST, MORE, fitted, update

from pubthemes.export.prisma import flow, prisma
from pubthemes.records import Source, Unreadable
from pubthemes.screening import decide
from pubthemes.sources import Papers, from_objects, merge_papers, separate


def screened():
    result = update(fitted(), from_objects([*MORE, *FIRST[:7]]))
    for papers, included in ((FIRST[:30], False), (FIRST[25:29], True)):
        entries = decide(result, [paper.id for paper in papers], included, ranked=False)
        result = replace(result, decisions=result.decisions + entries)
    return result


def texts(result):
    svg = ElementTree.fromstring(prisma(result, "svg"))
    return [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_the_counts_add_up_after_an_update_and_edits_of_duplicates():
    result = screened()
    assert (flow(result).identified, *astuple(flow(result))[1:]) == (117, 7, 0, 80, 26, 4)
    merged = merge_papers(Papers(result.records, result.intake), FIRST[50].id, FIRST[51].id)
    for papers, duplicates in ((merged, 8), (separate(merged, FIRST[50].id), 7)):
        counts = flow(replace(result, records=papers.records, intake=papers.intake))
        assert counts.duplicates == duplicates
        assert sum(astuple(counts)[1:]) == counts.identified == 117


def test_the_diagram_shows_the_counts_as_text():
    result = screened()
    intake = replace(result.intake, unreadable=(Unreadable("$a$ <b>.ris", 3, "no title"),))
    assert set(texts(replace(result, intake=intake))) >= {
        "Records identified (n = 118) from:",
        "$a$ <b>.ris (n = 1)",
        "Duplicate records (n = 7)",
        "Records that could not be read (n = 1)",
        "Records not screened (n = 80)",
        "Records screened (n = 30)",
        "Records excluded (n = 26)",
        "Reports sought for retrieval (n = 4)",
    }
    assert prisma(result, "png").startswith(b"\x89PNG")
    assert prisma(result, "svg") == prisma(result, "svg")


def test_many_sources_share_a_line():
    sources = tuple(Source(f"part{n}.ris", "RIS", 10) for n in range(10))
    result = replace(fitted(), intake=replace(fitted().intake, sources=sources))
    assert "3 other sources (n = 30)" in texts(result)
