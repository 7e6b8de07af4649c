from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.sources import Papers, as_records, collect, deduplicate, match, read_all
from pubthemes.sources.duplicates import groups

TITLE = "Night noise and TNF-α in captive wombats"
TEXT = "We kept twelve wombats beside a busy road for a year and measured how they slept."
OTHER = "Sir, the authors overlook the diet of their animals, which changed in the winter."
DOI = "10.1000/Abc"


def records(*rows):
    return [replace(r, source=f"{n}.ris") for n, r in enumerate(as_records(rows), 1)]


def merged(*rows):
    return deduplicate(Papers(tuple(records(*rows))))


def paper(title=TITLE, **fields):
    return {"title": title, **fields}


SAME = {
    "PMID": (paper(pmid=1), paper("[Another wording]", pmid=1)),
    "a bare PMID": (paper(pmid=1), {"pmid": 1}),
    "DOI": (paper(doi=DOI), paper("Noise", doi=f"https://doi.org/{DOI.upper()}", pmid=1)),
    "spelling": (paper(), paper("[NIGHT-NOISE and <i>TNF</i>-alpha in captíve wombats].")),
    "online and print": (
        paper(year=2019, authors="Müller J"),
        paper(year=2020, authors="Jo Muller"),
    ),
    "one has the text": (paper(year=2019, abstract=TEXT), paper(year=2019)),
    "text with an ending": (paper(abstract=TEXT), paper(abstract=f"AIM: {TEXT} © Elsevier")),
    "short title, same text": (paper("Asthma", abstract=TEXT), paper("Asthma.", abstract=TEXT)),
    "short title, same place": (paper("Editorial", authors="Roe A", year=2019, volume=3, pages=7),)
    * 2,
    "journal abbreviated": (paper(journal="The Lancet"), paper(journal="Lancet (London)")),
    "untitled, same id": ({"id": "a", "abstract": TEXT},) * 2,
}
DIFFERENT = {
    "two PMIDs": (paper(pmid=1, doi=DOI, abstract=TEXT), paper(pmid=2, doi=DOI, abstract=TEXT)),
    "two DOIs": (paper(doi=DOI), paper(doi="10.1000/preprint")),
    "empty titles": (paper("", abstract=TEXT, year=2019), paper("", abstract=OTHER, year=2019)),
    "only punctuation": (paper("[...]", id="a"), paper("?", id="b")),
    "Editorial": (paper("Editorial", year=2019),) * 2,
    "monthly editorial": (paper("From the editor", year=2019, authors="Roe A"),) * 2,
    "parts": (paper(f"{TITLE}: Part I", doi=DOI), paper(f"{TITLE}: Part II", doi=DOI)),
    "erratum": (paper(doi=DOI), paper(f"Erratum: {TITLE}", doi=DOI)),
    "erratum by type": (paper(), paper(publication_types="Published Erratum")),
    "letters": (paper(year=1974, abstract=TEXT), paper(year=1974, abstract=OTHER)),
    "years": (paper(year=2010), paper(year=2019)),
    "authors": (paper(authors="Roe A; Poe B"), paper(authors="Poe B; Roe A")),
    "journals": (paper(journal="Gut"), paper(journal="Thorax")),
    "pages": (paper(abstract=TEXT, pages="263-7"), paper(abstract=TEXT, pages="269-76")),
    "a sign": (paper("CD4+ cells in the wombat gut"), paper("CD4- cells in the wombat gut")),
    "a meeting's DOI": (paper(doi=DOI, authors="Roe A"), paper("Diet", doi=DOI, authors="Poe B")),
    "a letter and its reply": (
        paper(doi=DOI, authors="Roe A", abstract=TEXT),
        paper(doi=DOI, authors="Poe B", abstract=OTHER),
    ),
    "a rounded PMID": (
        paper(pmid=31000000, abstract=TEXT),
        paper("Winter diet of the common koala", pmid=31000000, abstract=OTHER),
    ),
    "row numbers": (paper(id="1"), paper("Diet", id="1")),
}


@pytest.mark.parametrize("case", SAME)
def test_one_paper(case):
    papers = merged(*SAME[case])
    assert (len(papers), len(papers.intake.merges)) == (1, 1)


@pytest.mark.parametrize("case", DIFFERENT)
def test_two_papers(case):
    papers = merged(*DIFFERENT[case])
    assert (len({paper.id for paper in papers}), papers.intake.merges) == (2, ())


def test_a_record_that_fits_two_papers_links_neither():
    papers = merged(paper(pmid=1), paper(pmid=2), paper())
    assert len(papers) == 3
    letters = [paper(abstract=TEXT), paper(abstract=f"{TEXT} ©"), paper(abstract=OTHER), paper()]
    assert sorted(paper.abstract[:3] for paper in merged(*letters)) == ["", "Sir", "We "]


def test_the_fullest_fields_are_kept_and_the_merges_listed():
    papers = merged(
        paper(pmid=1, mesh=["Sleep"], decision="include"),
        paper(pmid=1, doi=DOI, abstract=TEXT[:30], year=2019, retracted=True),
        paper(doi=DOI, abstract=TEXT, authors="Roe A; Poe B", decision="exclude"),
    )
    (one,) = papers
    assert (one.id, one.doi, one.abstract, one.year) == ("1", DOI, TEXT, 2019)
    assert (one.mesh, one.authors, one.retracted) == (("Sleep",), ("Roe A", "Poe B"), True)
    assert set(one.extra["decision"].split("; ")) == {"include", "exclude"}
    assert [(m.kept, m.duplicate, m.source, m.reason) for m in papers.intake.merges] == [
        ("1", "1", "1.ris", "same PMID"),
        ("1", DOI, "3.ris", "same DOI"),
    ]


def test_a_given_id_outlives_a_merge():
    assert merged(paper(pmid=1, abstract=TEXT), paper(id="mine", pmid=1))[0].id == "mine"


def test_a_shared_id_gets_its_files_name():
    assert [p.id for p in merged(paper(id="7"), paper("Diet", id="7"))] == ["1.ris:7", "2.ris:7"]
    one_file = deduplicate(Papers(tuple(as_records([paper(id="7"), paper("Diet", id="7")]))))
    assert {paper.id for paper in one_file} == {"Python:7", "Python:7#2"}


def test_a_crowd_with_one_title_is_not_compared_pair_by_pair(monkeypatch):
    compared = []

    def counted(a, b):
        compared.append(1)
        return groups.rules.same_by_title(a, b)

    monkeypatch.setattr(groups, "_STEPS", [("same title", lambda record: record.title, counted)])
    crowd = [paper("Editorial", abstract=f"{n} {n} {n}", year=2019) for n in range(2000)]
    assert len(merged(*crowd, crowd[0] | {"year": 2020})) == 2000
    assert len(compared) < 2000


ROWS = st.lists(
    st.fixed_dictionaries(
        {"title": st.sampled_from([TITLE, TITLE.upper(), "Editorial", "Diet of wombats"])},
        optional={
            "id": st.sampled_from(["a", "b", "1"]),
            "pmid": st.integers(1, 3),
            "doi": st.sampled_from([DOI, "10.1000/two"]),
            "abstract": st.sampled_from([TEXT, f"{TEXT} ©", OTHER]),
            "year": st.integers(2018, 2020),
            "authors": st.sampled_from(["Roe A", "Poe B"]),
            "decision": st.sampled_from(["in", "out"]),
        },
    ),
    min_size=1,
    max_size=10,
)


@given(rows=ROWS, chance=st.randoms(use_true_random=True))
def test_order_plays_no_part_and_nothing_is_lost(rows, chance):
    offered = records(*rows)
    papers = deduplicate(Papers(tuple(offered)))
    shuffled = deduplicate(Papers(tuple(chance.sample(offered, len(offered)))))
    assert {p.id: p for p in papers} == {p.id: p for p in shuffled}
    assert papers.intake == shuffled.intake
    assert len({p.id for p in papers}) + len(papers.intake.merges) == len(rows)
    assert {p.pmid for p in papers} - {""} == {r.pmid for r in offered} - {""}


@given(rows=ROWS)
def test_the_same_papers_again_bring_no_news(rows):
    papers = merged(*rows)
    matches = match(papers, papers)
    assert matches.new == ()
    assert matches.known == {paper.id: paper for paper in papers}


def test_matching_new_papers_against_earlier_ones():
    earlier = records(paper(id="7", year=2019), paper("Diet", id="8"))
    batch = records(paper("Burrows", id="8"), paper(pmid=1, abstract=TEXT, retracted=True))
    matches = match(batch, earlier)
    assert matches.ids == ("1.ris:8", "7")
    assert [paper.title for paper in matches.new] == ["Burrows"]
    known = matches.known["7"]
    assert (known.id, known.year, known.abstract, known.retracted) == ("7", 2019, TEXT, True)
    assert [(merge.kept, merge.duplicate) for merge in matches.merges] == [("7", "1")]


def test_the_real_sets_keep_their_ids_and_merge_only_the_same_text(data):
    paths = sorted(data.glob("*/*.jsonl.gz"))
    assert len(paths) == 12
    for path in paths:
        offered = read_all(path)
        papers, by_id = deduplicate(offered), {record.id: record for record in offered}
        assert {p.id for p in papers} | {m.duplicate for m in papers.intake.merges} == by_id.keys()
        for merge in papers.intake.merges:
            assert by_id[merge.kept].text == by_id[merge.duplicate].text


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (("embase.ris", "embase.csv", "embase.xlsx"), 10),
        (("scopus.ris", "scopus.csv"), 10),
        (("pubmed.csv", "pubmed_format_named.ris"), 50),
        (("ovid_embase_tagged.cgi",), 2),
    ],
)
def test_real_exports_of_one_search(data, names, count):
    assert len(collect([data / "exports" / name for name in names], offline=True)) == count
