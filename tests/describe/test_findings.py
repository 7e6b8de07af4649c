from dataclasses import replace

import pytest
from reviewing import FIRST, fit

from pubthemes.describe.conclusions import conclusion_of
from pubthemes.describe.findings import choose_findings, shortfall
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


def chosen(*papers):
    return [finding.paper for finding in choose_findings(papers, TERMS)]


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
        paper("x", "Lantern sleep is a common disorder of harbour pilots on night shifts."),
        paper("x", "Therefore, we exposed the pilots to a safe and effective lantern for sleep."),
        paper("x", "Our lantern model is more effective for the sleep of harbour pilots."),
        paper("x", "These effects associated with lanterns may be useful for the sleep of pilots."),
        paper("x", "ml-1 of lantern oil may be an effective aid to sleep in harbour pilots."),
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
        assert [f.sentence for f in choose_findings([one], TERMS)] == found


def test_this_may_point_to_what_the_sentence_has_named():
    sentence = (
        "We conclude that lantern light is an effective aid to the sleep of harbour pilots on "
        "night shifts, and this effect lasts for a winter."
    )
    assert chosen(paper("x", sentence)) == ["x"]


def test_strong_wording_does_not_make_up_for_being_off_the_subject():
    terms = [SubjectTerm("lantern", "lantern", 90), SubjectTerm("crew", "crew", 1)]
    aside = "We conclude that oilskins are safe and more effective than wool for deck crews."
    papers = [paper("on"), paper("aside", aside, "systematic review", 9000, typical=0.3)]
    assert [finding.paper for finding in choose_findings(papers, terms)] == ["on"]


def test_a_mixed_theme_is_read_until_it_has_findings():
    empty = [paper(str(n), "Salt spray is everywhere.", typical=0.9) for n in range(70)]
    assert chosen(*empty, paper("last")) == ["last"]


def test_an_excluded_paper_is_quoted_only_to_make_up_three_findings():
    said = "We conclude that lantern light is more effective than {} for the sleep of {}."
    pairs = ["rum, pilots", "cocoa, cooks", "hammocks, stokers", "earplugs, mates", "tea, divers"]
    papers = [
        paper(str(n), said.format(*pair.split(", ")), "randomised trial", typical=1 - n / 10)
        for n, pair in enumerate(pairs)
    ]

    def without(count):
        return [one._replace(excluded=n < count) for n, one in enumerate(papers)]

    assert len(chosen(*papers)) == 5
    assert sorted(chosen(*without(1))) == ["1", "2", "3", "4"]
    assert chosen(*without(3)) == ["3", "4", "0"]
    assert len(chosen(*without(5))) == 3
    assert {reading.paper for reading in reading_list(without(2))} == {"2", "3"}
    assert reading_list(without(5)) == reading_list(papers)


@pytest.mark.parametrize(
    ("having", "lacking", "findings", "reason"),
    [
        (3, 40, 3, ""),
        (0, 9, 0, "None of these papers has an abstract, so there is no conclusion to quote."),
        (1, 8, 1, "Only 1 of these 9 papers has an abstract."),
        (4, 5, 2, "Only 4 of these 9 papers have an abstract. No other conclusion was found"),
        (9, 1, 0, "No conclusion was found that is on this subject and stands alone."),
        (2, 0, 2, "Each paper gives one finding at most."),
    ],
)
def test_fewer_than_three_findings_are_explained(having, lacking, findings, reason):
    records = [Record("1", "Sleep", SAID)] * having + [Record("2", "Sleep")] * lacking
    found = shortfall(records, findings)
    assert found.startswith(reason) and bool(found) == bool(reason)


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


def test_decisions_in_the_input_change_what_is_recommended_but_no_theme_or_query():
    result = fit(FIRST)
    listed = {one.paper for summary in result.summaries.values() for one in summary.read_first}
    screened = fit([replace(r, decision="exclude") if r.id in listed else r for r in FIRST])
    assert (screened.themes, screened.placements) == (result.themes, result.placements)
    for id, summary in screened.summaries.items():
        assert summary.query == result.summaries[id].query
        assert summary.read_first and listed.isdisjoint(one.paper for one in summary.read_first)
