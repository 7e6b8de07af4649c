import csv
from dataclasses import fields, replace
from pathlib import Path

import pytest
from duplicating import DOI, OTHER, ROWS, TEXT, TITLE, cited, merged, paper, records, updated
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.records import Record
from pubthemes.sources import Papers, as_records, collect, deduplicate, match
from pubthemes.sources.duplicates import clustering, keys
from pubthemes.sources.duplicates.fullest import fullest
from pubthemes.sources.duplicates.profile import KEYS

CASES = Path(__file__).parents[2] / "cases"
LONG = f"{TEXT} Sleep fell by 2.5 hours in the 12 animals. {OTHER}"

SAME = {
    "PMID": (paper(pmid=1), paper("[Another wording]", pmid=1)),
    "a bare PMID": (paper(pmid=1), {"pmid": 1}),
    "DOI": (
        paper(doi=DOI),
        paper(f"{TITLE}: a study", doi=f"https://doi.org/{DOI.upper()}", pmid=1),
    ),
    "spelling": (paper(), paper("[NIGHT-NOISE and <i>TNF</i>-alpha in captíve wombats].")),
    "online and print": (
        paper(year=2019, authors="Müller J", doi=DOI),
        paper(year=2020, authors="Jo Mueller", doi=DOI),
    ),
    "one has the text": (paper(year=2019, abstract=TEXT), paper(year=2019)),
    "text with an ending": (paper(abstract=TEXT), paper(abstract=f"AIM: {TEXT} © Elsevier")),
    "short title, same text": (paper("Asthma", abstract=TEXT), paper("Asthma.", abstract=TEXT)),
    "short title, same place": (paper("Editorial", authors="Roe A", year=2019, volume=3, pages=7),)
    * 2,
    "journal abbreviated": (paper(journal="The Lancet"), paper(journal="Lancet (London)")),
    "untitled, same id": ({"id": "a", "abstract": TEXT},) * 2,
    "British spelling": (
        cited("Haemolytic anaemia in tumour centres of Wales"),
        cited("Hemolytic anemia in tumor centers of Wales"),
    ),
    "a slip": (
        cited("Eculizumab in captive wombats with colic", pages=""),
        cited("Eculizamab in captive wombats with colic"),
    ),
    "numerals": (
        cited("Type II diabetes in captive wombats", pages=""),
        cited("Type 2 diabetes in captive wombats"),
    ),
    "decimal marks": (
        cited("Giving 1·5 mg to 1,000 wombats", pages=""),
        cited("Giving 1.5 mg to 1000 wombats"),
    ),
    "a subtitle": (cited(), cited(f"{TITLE}: a cohort study")),
    "a heading": (cited(), cited(f"BRIEF REPORT {TITLE}")),
    "a translation": (cited(f"[{TITLE}]"), cited("Nachtlärm bei Wombats im Gehege")),
    "a note of retraction": (
        cited(),
        cited(f"{TITLE} (Retracted article. See vol. 4, pg. 8, 2021)"),
    ),
    "an erratum twice": (
        cited(f"Erratum: {TITLE}", pages=88),
        cited(f"{TITLE} (vol 3, pg 10, 2020)", pages=88),
    ),
    "other letters": (cited(authors="Wałęsa L"), cited(authors="Walesa, Lech")),
    "a particle": (cited(authors="van der Berg J"), cited(authors="Berg, Jan van der")),
    "given name first": (cited(authors="Zhang, Wei"), cited(authors="Wei, Zhang")),
    "a study group": (cited(authors="Wombat Sleep Study Group; Roe A"), cited()),
    "MEDLINE's pages": (cited(pages="263-9"), cited(pages="263–269")),
    "pages as a date": (cited(pages="3-9"), cited(pages="2020-03-09 00:00:00")),
    "a German date": (cited(pages="3-10"), cited(pages="10. Okt")),
    "a journal cut short": (paper(journal="Journal of Wombat …"), paper(journal="J Wombat Sleep")),
    "a bare note": (cited(), cited(f"{TITLE}. Erratum in: Gut. 2021;4:88")),
    "an issue as a date": (cited(issue="1-2"), cited(issue="02-Jan")),
    "an article number": (cited(pages="1-9"), cited(pages="e100234")),
    "initials of a journal": (
        paper(journal="NEJM"),
        paper(journal="New England Journal of Medicine"),
    ),
    "a meeting's long name": (
        paper(journal="World Congress on Sleep"),
        paper(journal="12th World Congress on Sleep: Rest for All"),
    ),
    "a round PMID with one text": tuple(
        paper(pmid=1000, abstract=TEXT, year=n) for n in (2010, 2020)
    ),
    "one PMID rounded": (cited(pmid=31200000), cited(pmid=31234567)),
}
DIFFERENT = {
    "above and below": (
        cited("Sleep in wombats aged <5 years", abstract=TEXT),
        cited("Sleep in wombats aged >5 years", abstract=TEXT),
    ),
    "a sign in one": (
        cited("Sleep in wombats aged ≤5 years", pages=""),
        cited("Sleep in wombats aged 5 years"),
    ),
    "a dose": (
        cited("Melatonin 2.5 mg for captive wombats", doi=DOI),
        cited("Melatonin 25 mg for captive wombats", doi=DOI),
    ),
    "a dose in the abstract": (
        paper(abstract=LONG, authors="Roe A"),
        paper(abstract=LONG.replace("2.5", "25"), authors="Roe A"),
    ),
    "a letter": (
        cited("Gels of haemoglobins S and A in wombats", abstract=LONG),
        cited("Gels of haemoglobins S and F in wombats", abstract=LONG),
    ),
    "hepatitis": (cited("Hepatitis A in captive wombats"), cited("Hepatitis B in captive wombats")),
    "micro and macro": (
        cited("Microalbuminuria in captive wombats of Wales", pages="S4", doi=DOI),
        cited("Macroalbuminuria in captive wombats of Wales", pages="S4", doi=DOI),
    ),
    "a negation": (
        cited("Invasive ventilation in captive wombats", pages=""),
        cited("Non-invasive ventilation in captive wombats", pages=""),
    ),
    "a protocol": (cited(pages="", issue=""), cited(f"{TITLE}: study protocol")),
    "a column's page": (cited(issue=1), cited(issue=2)),
    "BibTeX's issue": (cited(issue="", number=1), cited(issue="", number=2)),
    "a supplement": (
        cited(doi=DOI, pages="S1-S9"),
        cited("Winter diet of the koala", doi=DOI, pages="S1-S9"),
    ),
    "letters on shared pages": (cited(doi=DOI), cited(doi=DOI, authors="Poe B")),
    "namesakes": (cited(doi=DOI, authors="Wang J"), cited(doi=DOI, authors="Wang L")),
    "a foreword": (cited(pages="xi-xii"), cited(pages="1-17")),
    "a reply": (cited(doi=DOI), cited(f"{TITLE}. Reply", doi=DOI)),
    "a sister journal": (paper(journal="Lancet"), paper(journal="Lancet Oncology")),
    "a yearly meeting": (
        paper(year=2018, journal="World Congress on Sleep 2018"),
        paper(year=2019, journal="World Congress on Sleep 2019"),
    ),
    "a preprint": (
        paper(year=2020, publication_types="Preprint"),
        paper(year=2020, publication_types="Journal Article"),
    ),
    "one author's rounded PMIDs": (
        cited(pmid=31234570, pages=""),
        cited("Winter diet of the koala", pmid=31234570, pages=""),
    ),
    "rounded PMIDs of a yearly report": (
        paper(pmid=31000000, year=2018),
        paper(pmid=31000000, year=2019),
    ),
    "only a title in common": (paper(abstract=TEXT), paper()),
    "only an abstract in common": ({"id": "a", "abstract": LONG}, {"id": "b", "abstract": LONG}),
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


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *[(f"wrong-merge-{name}", 3) for name in ("other-issue", "rounded-pmid")],
        *[
            (f"wrong-merge-{name}", 2)
            for name in (
                "shared-doi",
                "annual-report",
                "meeting-and-paper",
                "two-posters",
                "letters",
                "dose",
            )
        ],
        *[
            (f"missed-{name}", 1)
            for name in (
                "erratum-note",
                "title-variant",
                "name-inverted",
                "scholar-snippet",
                "pages-as-date",
                "name-letters",
            )
        ],
    ],
)
def test_the_cases(name, count):
    assert len(collect(CASES / f"{name}.csv", offline=True)) == count


def test_the_sound_value_of_a_damaged_field_is_kept():
    def only(name):
        return collect(CASES / f"missed-{name}.csv", offline=True)[0]

    assert only("scholar-snippet").abstract.startswith("Harbour pilots")
    assert only("pages-as-date").pages == "3-9"
    assert only("erratum-note").title == "Lantern light and sleep in harbour pilots"
    assert merged(cited(pmid=31200000, abstract=TEXT), cited(pmid=31234567))[0].pmid == "31234567"


def test_a_doubtful_pair_is_listed_with_its_reason():
    papers = collect(CASES / "wrong-merge-annual-report.csv", offline=True)
    (pair,) = papers.intake.possible
    assert {pair.first, pair.second} == {paper.id for paper in papers}
    assert pair.reason == "same title, same authors, same journal; but a year apart"
    assert collect(CASES / "wrong-merge-rounded-pmid.csv", offline=True).intake.possible == ()


def test_a_clash_of_pmids_does_not_overwrite_the_earlier_paper():
    earlier = collect(CASES / "small-review.jsonl", offline=True)
    matches = match(collect(CASES / "update-same-pmid.csv", offline=True), earlier)
    assert ([paper.journal for paper in matches.new], matches.known) == (["Injury"], {})


def test_a_record_from_before_print_joins_through_its_doi():
    early = paper(year=2019, doi=DOI, authors="Roe A")
    assert len(merged(early, cited(doi=DOI), cited())) == 1


def test_a_record_that_fits_two_papers_links_neither():
    papers = merged(paper(pmid=1), paper(pmid=2), paper())
    assert len(papers) == len(papers.intake.possible) == 3
    letters = [paper(abstract=text, year=1974) for text in (TEXT, f"{TEXT} ©", OTHER, "")]
    assert sorted(paper.abstract[:3] for paper in merged(*letters)) == ["", "Sir", "We "]


def test_the_fullest_fields_are_kept_and_the_merges_listed():
    papers = merged(
        paper(pmid=1, mesh=["Sleep"], verdict="in"),
        paper(pmid=1, doi=DOI, abstract=TEXT[:30], year=2019, retracted=True),
        paper(doi=DOI, abstract=TEXT, authors="Roe A; Poe B", verdict="out"),
    )
    (one,) = papers
    assert (one.id, one.doi, one.abstract, one.year) == ("1", DOI, TEXT, 2019)
    assert (one.mesh, one.authors, one.retracted) == (("Sleep",), ("Roe A", "Poe B"), True)
    assert set(one.extra["verdict"].split("; ")) == {"in", "out"}
    assert [(m.kept, m.duplicate, m.source, m.reason) for m in papers.intake.merges] == [
        ("1", "1", "1.ris", "same PMID"),
        ("1", DOI, "3.ris", "same DOI"),
    ]


def test_every_field_of_a_record_survives_a_merge():
    samples = {str: "7", tuple: (("UR", "7"),), bool: True, type(None): 2019, dict: {"n": 7}}
    bare = Record("a", "A title that is longer than the other")
    for field in fields(Record)[2:]:
        value = samples[type(getattr(bare, field.name))]
        assert getattr(fullest([bare, Record("b", **{field.name: value})]), field.name) == value


def test_the_originals_are_kept_whole_and_a_conflict_of_decisions_is_told():
    one, other = records(cited(id="a"), cited(id="b", abstract=TEXT))
    offered = (replace(one, decision="include"), replace(other, decision="exclude"))
    papers = deduplicate(Papers(offered))
    assert [(kept.paper, kept.records) for kept in papers.intake.originals] == [("a", offered)]
    assert (papers[0].decision, papers.intake.conflicts) == ("include", ("a",))
    assert deduplicate(Papers((offered[0], other))).intake.conflicts == ()


def test_inputs_that_were_merged_apart_give_the_same_when_joined():
    offered = records(
        cited(id="b"), cited(id="c", doi=DOI), cited(id="a"), paper(id="d", pmid=1, year=2021)
    )
    halves = deduplicate(Papers(tuple(offered[:2]))) + deduplicate(Papers(tuple(offered[2:])))
    assert deduplicate(halves) == deduplicate(Papers(tuple(offered)))


def test_a_given_id_outlives_a_merge():
    assert merged(paper(pmid=1, abstract=TEXT), paper(id="mine", pmid=1))[0].id == "mine"


def test_a_shared_id_gets_its_files_name():
    assert [p.id for p in merged(paper(id="7"), paper("Diet", id="7"))] == ["1.ris:7", "2.ris:7"]
    one_file = deduplicate(Papers(tuple(as_records([paper(id="7"), paper("Diet", id="7")]))))
    assert {paper.id for paper in one_file} == {"Python:7", "Python:7#2"}


@pytest.mark.parametrize(
    "shared", [{"title": "Editorial"}, {"title": TITLE}, {"doi": DOI}, {"pmid": 31000000}]
)
def test_a_crowd_is_not_compared_pair_by_pair(monkeypatch, shared):
    compared, compare = [], clustering.compare
    monkeypatch.setattr(clustering, "compare", lambda a, b: compared.append(1) or compare(a, b))
    crowd = [cited(f"Wombat {n}", abstract=f"{n} {n}", pages=n + 2) | shared for n in range(1000)]
    assert len(merged(*crowd, crowd[0] | {"journal": ""})) == 1000
    assert len(compared) < 1000


def test_a_crowd_of_copies_is_one_paper():
    assert len(merged(*(cited(id=n) for n in range(500)))) == 1


def test_records_that_share_no_key_do_not_affect_each_other():
    """Work on several machines relies on it."""
    ours = records(cited(), cited(doi=DOI), cited(issue=2))
    theirs = records(*[cited("Winter diet of the koala", authors="Poe B", year=n) for n in (1, 2)])
    assert {len(keys(record)) for record in ours} == {KEYS}
    assert {key for r in ours for key in keys(r)} & {key for r in theirs for key in keys(r)} == {""}
    apart = deduplicate(Papers(tuple(ours))) + deduplicate(Papers(tuple(theirs)))
    assert deduplicate(Papers((*ours, *theirs))).records == apart.records


@given(rows=ROWS, chance=st.randoms(use_true_random=True))
def test_order_plays_no_part_and_nothing_is_lost(rows, chance):
    offered = records(*rows)
    papers = deduplicate(Papers(tuple(offered)))
    shuffled = deduplicate(Papers(tuple(chance.sample(offered, len(offered)))))
    assert {p.id: p for p in papers} == {p.id: p for p in shuffled}
    assert papers.intake == shuffled.intake
    assert len({p.id for p in papers}) + len(papers.intake.merges) == len(rows)
    assert deduplicate(papers) == papers
    assert {p.pmid for p in papers} - {""} == {r.pmid for r in offered} - {""}


@given(rows=ROWS)
def test_the_same_papers_again_bring_no_news(rows):
    papers = merged(*rows)
    matches = match(papers, papers)
    assert matches.new == ()
    assert matches.known == {paper.id: paper for paper in papers}


@given(rows=ROWS, later=ROWS)
def test_an_update_twice_brings_no_news_and_accounts_for_every_record(rows, later):
    once = updated(merged(*rows), merged(*later))
    twice = updated(once, merged(*later))
    assert twice.records == once.records
    assert replace(twice.intake, merges=()) == replace(once.intake, merges=())
    assert len(once) + len(once.intake.merges) == len(rows) + len(later)


def test_a_known_notice_does_not_come_back_as_an_abstract():
    notice = "The publisher gives no summary of this item here."
    earlier = (Record("a", TITLE, pmid="1", tags=(("AB", notice),)),)
    assert match([Record("1", TITLE, notice, pmid="1")], earlier).known["a"].abstract == ""


def test_two_later_papers_do_not_both_join_a_bare_earlier_one():
    matches = match(records(paper(pmid=1), paper(pmid=2)), records(paper()))
    assert (len(matches.new), matches.known) == (2, {})


def test_matching_new_papers_against_earlier_ones():
    earlier = records(paper(id="7", year=2019), paper("Diet", id="8"))
    batch = records(
        paper("Burrows", id="8"), paper(pmid=1, abstract=TEXT, year=2019, retracted=True)
    )
    matches = match(batch, earlier)
    assert matches.ids == ("1.ris:8", "7")
    assert [paper.title for paper in matches.new] == ["Burrows"]
    known = matches.known["7"]
    assert (known.id, known.year, known.abstract, known.retracted) == ("7", 2019, TEXT, True)
    assert [(merge.kept, merge.duplicate) for merge in matches.intake.merges] == [("7", "1")]


def test_the_theme_sets_have_no_duplicates(data):
    paths = sorted(data.glob("themes/*.jsonl.gz"))
    assert len(paths) == 6
    assert [collect(path).intake.merges for path in paths] == [()] * 6


@pytest.mark.parametrize(
    ("name", "recall"), [("haematology", 0.89), ("respiratory", 0.94), ("digital-work", 0.99)]
)
def test_the_labelled_sets(data, name, recall):
    with (data / "duplicates" / f"{name}-truth.csv").open() as file:
        same = [row["merged_ids"].split(";") for row in csv.DictReader(file)]
    first = {id: ids[0] for ids in same for id in ids}
    merges = collect(data / "duplicates" / f"{name}.csv.gz").intake.merges
    assert [m for m in merges if first.get(m.kept, m.kept) != first.get(m.duplicate)] == []
    assert len(merges) >= recall * (len(first) - len(same))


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
