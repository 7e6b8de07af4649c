from dataclasses import replace

from report.browsing import download, each_tab, go, texts
from report.sample import sample, with_records, with_theme

from pubthemes.concepts.table import ConceptTable
from pubthemes.result import Totals, Update
from pubthemes.settings import Settings
from pubthemes.themes.types import Placement

NO_THEMES = {"themes": (), "groups": (), "placements": (), "layout": None}


def test_views_of_missing_data_are_left_out(visit):
    bare = with_records(sample(), title="", year=None, mesh=(), journal="", publication_types=())
    bare = with_records(bare, extra={}, decision="")
    concepts = ConceptTable.tally([[]] * 200, [[]] * 200, str)
    page = visit(
        result=replace(bare, diseases=None, concepts=concepts, studies=(), neighbours=None)
    )
    assert list(each_tab(page)) == [
        "Overview",
        "Map",
        "Themes",
        "Evidence",
        "Papers",
        "Unplaced",
        "Methods",
    ]
    go(page, "theme/T1")
    assert texts(page, "aside h2") == ["Subject terms"]
    assert texts(page, ".paper h3")[0].startswith("We measured ejection fraction")


def test_disease_clusters_alone(visit):
    page = visit(result=replace(sample(), **NO_THEMES))
    assert texts(page, ".flow li")[-1] == "190 in 3 disease clusters 10 unplaced"
    page.click(".cluster >> text=Glaucoma")
    assert "75 papers" in texts(page, "#view h2")
    assert list(each_tab(page)) == [
        "Overview",
        "Trends",
        "Evidence",
        "Papers",
        "Unplaced",
        "Methods",
    ]
    assert "Kim" not in page.inner_text("#manuscript")


def test_papers_that_do_not_divide_still_get_a_report(visit):
    unplaced = {"placements": (Placement(),) * 200, "layout": sample().layout, "diseases": None}
    page = visit(
        result=replace(sample(), **NO_THEMES | unplaced, notes=("No better than chance.",))
    )
    assert texts(page, ".notes li") == ["No better than chance."]
    assert "do not divide" in page.inner_text(".banner")
    assert texts(page, ".list h2") == ["200 papers"]
    assert {"Study design", "Disease", "Papers per year"} < set(texts(page, "aside h2"))
    assert list(each_tab(page)) == ["Overview", "Map", "Trends", "Evidence", "Papers", "Methods"]
    go(page, "map")
    assert texts(page, ".legend .row")[0] == "include 8"


def test_hidden_theme_is_left_out_and_accounted_for(visit):
    page = visit(result=with_theme(sample(), "T4", hidden=True))
    assert texts(page, ".flow li")[-1] == "170 in 3 themes 10 unplaced 20 in hidden themes"
    assert [name for name in each_tab(page) if "Laser" in page.inner_text("main")] == []
    go(page, "papers")
    assert b"Laser" not in download(page, "CSV")


def test_every_theme_may_be_hidden(visit):
    result = sample()
    page = visit(
        result=replace(result, themes=tuple(replace(t, hidden=True) for t in result.themes))
    )
    assert texts(page, ".flow li")[-1] == "0 in 0 themes 10 unplaced 190 in hidden themes"
    assert "Methods" in list(each_tab(page))


def test_a_moved_paper_claims_no_confidence(visit):
    result = sample()
    placements = (Placement("T1", 1.0, "moved"), *result.placements[1:])
    page = visit("papers?paper=P000", replace(result, placements=placements))
    assert texts(page, ".membership") == ["Heart failure strong Moved here by an edit"]


def test_pav_em_explains_its_many_unplaced_papers(visit):
    result = sample()
    placements = tuple(p if p.theme == "T1" else Placement() for p in result.placements)
    settings = Settings(method="pav-em")
    page = visit(
        result=replace(result, themes=result.themes[:1], placements=placements, settings=settings)
    )
    assert texts(page, ".flow li")[-1] == "60 in 1 theme 140 unplaced"
    assert "pav-em" in page.inner_text("ul.notes")
    assert "Unplaced" in list(each_tab(page))


def test_updates_say_what_changed(visit):
    added = ("P000", "P001", *(f"P{row}" for row in range(170, 190)))
    update = Update("2024-06-02", added, ("T4",), {"T1": 2}, ("P059",), ("P003",), ("P004",))
    result = replace(sample(), updates=(Update("2024-04-01", ("P009",)), update))
    page = visit(result=replace(result, intake=replace(result.intake, deleted=("1001",))))
    assert {"Heart failure strong +2 60", "Laser surgery weak New 20"} < set(
        texts(page, ".group .row")
    )
    page.click("text=See what changed")
    assert texts(page, ".section:first-of-type .card") == [
        "New themes Laser surgery weak +20",
        "Themes that grew Heart failure strong +2",
        "Earlier papers retracted Heart failure, study 59",
        "Earlier papers deleted from PubMed Heart failure, study 3",
        "Earlier papers given an abstract Heart failure, study 4",
    ]
    page.click("#view .row >> text=Heart failure")
    assert texts(page, ".paper h3") == [
        "Heart failure, study 1 Included Deleted from PubMed New",
        "Heart failure, study 0 Included New",
    ]


def test_distributed_run_shows_true_counts_beside_its_typical_papers(visit):
    years = [str(year) for year in range(2010, 2020)]
    per_year = {theme: dict.fromkeys(years, 100) for theme in ("T2", "T3", "T4", "")}
    per_year["T1"] = {year: 150 + 100 * step for step, year in enumerate(years)}
    result = sample()
    for theme in result.themes:
        result = with_theme(result, theme.id, size=sum(per_year[theme.id].values()))
    totals = Totals(
        papers=10_000,
        duplicates=7,
        without_abstract=0,
        retracted=0,
        not_english=0,
        placed=9_000,
        in_disease_clusters=190,
        per_year=per_year,
        parts="papers-1",
    )
    page = visit(result=replace(result, totals=totals))
    assert texts(page, ".flow li")[2:] == [
        "10,000 papers analysed",
        "9,000 in 4 themes 1,000 unplaced",
    ]
    assert texts(page, ".flow a") == ["see which"]
    assert "Heart failure strong ↑ 6,000" in texts(page, ".group .row")
    silent = [name for name in each_tab(page) if "200 of 10,000" not in page.inner_text("main")]
    assert silent == ["Methods"]
    go(page, "papers?q=laser")
    assert "20 of 200 typical papers match" in page.inner_text("#selection")
    assert texts(page, "#view h2")[0] == "20 typical papers"
    go(page, "theme/T1")
    assert "60 of 6,000 papers" in texts(page, "#view h2")
    assert "2019: 1,050 papers" in page.get_attribute(".chart", "aria-label")
