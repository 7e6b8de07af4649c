from dataclasses import replace

import pytest
from reviewing import FIRST, fit

from pubthemes.describe.conclusions import conclusion_of
from pubthemes.describe.findings import choose_findings
from pubthemes.describe.glossary import glossary
from pubthemes.describe.papers import Paper
from pubthemes.describe.reading import reading_list
from pubthemes.records import Record
from pubthemes.text.document import Document
from pubthemes.themes.types import SubjectTerm

OPENING = "Harbour pilots sleep badly on night shifts. We gave 120 pilots a lantern or none."
RESULTS = "Sleep was 412 against 377 minutes in the control group (p = 0.01)."
SAID = "Lantern light may be an effective aid to sleep in harbour pilots."
CALL = "Further studies are needed to confirm this in other ports."
TERMS = [SubjectTerm("lantern", "lantern", 9), SubjectTerm("sleep", "sleep", 5)]


def concluded(abstract):
    document = Document(Record("1", "Lanterns", abstract))
    return document.text[slice(*conclusion_of(document))]


@pytest.mark.parametrize(
    "abstract",
    [
        f"BACKGROUND: {OPENING} RESULTS: {RESULTS} CONCLUSIONS: {SAID} It was also cheap to run.",
        f"METHODS: {OPENING} CONCLUSION: {CALL} {SAID} FUNDING: The harbour board paid for it.",
        f"METHODS: {OPENING} RESULTS: {RESULTS} INTERPRETATION: {SAID}",
        f"{OPENING} {RESULTS} {SAID}",
        f"{OPENING} {RESULTS} {SAID} {CALL}",
        f"{OPENING} {RESULTS} {SAID} Copyright © 2020 The Harbour Press. All rights reserved.",
    ],
)
def test_the_conclusion_is_found_by_label_or_by_cue(abstract):
    assert concluded(abstract) == SAID


def test_a_paper_with_no_abstract_has_no_conclusion():
    assert concluded("") == ""


def paper(id, sentence=SAID, design="", size=None, typical=0.8, **fields):
    record = Record(
        id,
        "Lantern light and the sleep of pilots",
        **{"abstract": f"{OPENING} {sentence}", **fields},
    )
    return Paper(record, sentence, design, size, typical)


def chosen(*papers, title="Lanterns and sleep"):
    return [finding.paper for finding in choose_findings(papers, title, TERMS)]


@pytest.mark.parametrize(
    "unfit",
    [
        paper("x", retracted=True),
        paper("x", concern=True),
        paper("x", design="protocol"),
        paper("x", "The aim of this study was to test lantern light for sleep in pilots."),
        paper("x", "This review discusses lantern light as an aid to sleep in pilots."),
        paper("x", "Larger trials of lantern light for sleep in harbour pilots are warranted."),
        paper("x", "This effect of lantern light on sleep lasted for the whole winter."),
        paper("x", "Both groups of pilots slept as long with a lantern as without."),
        paper("x", "The treatment was safe, and improved the sleep of harbour pilots."),
        paper("x", "However, lantern light may be an effective aid to sleep in pilots."),
        paper("x", "We tested whether lantern light is an effective aid to sleep in pilots."),
        paper("x", "Lantern light improved sleep in the intervention group of harbour pilots."),
        paper("x", "Several approaches to the lantern are of interest for our harbours."),
        paper("x", "Salt spray may be a cause of wheeze among the net menders."),
    ],
)
def test_what_is_no_finding_is_never_chosen(unfit):
    assert chosen(unfit) == [] and chosen(unfit, paper("good")) == ["good"]


def test_a_result_stands_in_for_a_conclusion_that_says_nothing():
    result = "Lantern light was more effective than darkness in improving the sleep of pilots."
    empty = "These findings have important implications for harbours everywhere."
    for before, found in ("RESULTS:", [result]), ("BACKGROUND:", []):
        one = paper("x", empty, abstract=f"AIM: {OPENING} {before} {result} CONCLUSIONS: {empty}")
        assert [f.sentence for f in choose_findings([one], "Lanterns", TERMS)] == found


def test_this_may_point_to_what_the_sentence_has_named():
    sentence = (
        "We conclude that lantern light is an effective aid to the sleep of harbour pilots on "
        "night shifts, and this effect lasts for a winter."
    )
    assert chosen(paper("x", sentence)) == ["x"]


def test_a_title_with_none_of_the_papers_words_still_has_findings():
    assert chosen(paper("x"), title="For chapter two") == chosen(paper("x"), title="") == ["x"]


@pytest.mark.parametrize(
    ("earlier", "sentence", "explained"),
    [
        ("Lantern light (LL) on night shifts (NS).", "LL aids sleep.", "LL, Lantern light"),
        ("We saw harbour pilots (HPs).", "An HP sleeps badly.", "HPs, harbour pilots"),
        (
            "For measles, mumps and rubella (MMR).",
            "MMR is safe.",
            "MMR, measles, mumps and rubella",
        ),
        ("Tumor treating fields (TTFields).", "TTFields work.", "TTFields, Tumor treating fields"),
        ("We gave streptozotocin (STZ).", "STZ-treated rats slept.", "STZ, streptozotocin"),
        ("We used lantern light (LL).", "ALL is no matter of light.", ""),
        ("Pilots sleep badly.", "Lantern light (LL) helps, and LL is cheap.", ""),
    ],
)
def test_abbreviations_are_explained_from_the_rest_of_the_abstract(earlier, sentence, explained):
    assert glossary(Record("1", "Sleep", f"{earlier} {sentence}"), sentence) == explained


def test_the_stronger_design_leads_and_a_repeat_is_left_out():
    other = "Smoke from a lantern disturbs the sleep of crews in closed cabins."
    trial = paper("trial", design="randomised trial", size=900)
    assert chosen(paper("case", design="case report"), trial, paper("smoke", other)) == [
        "trial",
        "smoke",
    ]


def test_where_papers_disagree_both_sides_are_shown():
    says = "Lantern light {} sleep quality in harbour pilots on night shifts."
    places = ["cabins", "barges", "ferries", "tugs", "trawlers", "dredgers"]
    others = [
        paper(p, f"On {p}, {p}-proof lantern mounts help sleep, say {p} crews.", "randomised trial")
        for p in places
    ]
    benefit = paper("yes", says.format("improves"), "systematic review", 9000, 1)
    dissent = paper("no", says.format("does not improve"), typical=0.1)
    assert {"yes", "no"} <= set(chosen(benefit, *others, dissent))
    assert "no" not in chosen(benefit, *others, paper("no", says.format("aids"), typical=0.1))


def test_the_reading_list_has_a_review_the_strongest_a_typical_and_the_newest():
    listed = reading_list(
        [
            paper("bare", typical=1, abstract="", year=2024),
            paper("retracted", design="randomised trial", size=9000, retracted=True),
            paper("typical", typical=0.95, year=2001),
            paper("old review", design="review", year=1995),
            paper("review", design="systematic review", year=2022),
            paper("small", design="randomised trial", size=20, year=2010),
            paper("large", design="randomised trial", size=2000, year=2008),
            paper("newest", year=2024),
        ]
    )
    assert [reading.paper for reading in listed] == ["review", "large", "typical", "newest"]
    assert "randomised trial of 2,000" in listed[1].reason and "2024" in listed[3].reason


def test_screening_decisions_change_neither_findings_nor_reading():
    said = " We conclude that salbutamol is effective in asthma."
    papers = [
        replace(r, abstract=r.abstract + said) if "salbutamol" in r.title else r for r in FIRST
    ]
    summaries = fit(papers).summaries
    quoted = {finding.paper for summary in summaries.values() for finding in summary.findings}
    screened = [replace(r, decision="exclude" if r.id in quoted else "include") for r in papers]
    assert quoted and fit(screened).summaries == summaries
