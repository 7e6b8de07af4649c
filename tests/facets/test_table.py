from collections import Counter

import numpy as np
import pytest

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.table import ConceptTable
from pubthemes.errors import UsageError
from pubthemes.facets import FacetTable, Study, Value, correction, distinctions
from pubthemes.facets.facet import categorical
from pubthemes.facets.filters import matching
from pubthemes.facets.names import joined_authors, joined_journals, joined_types
from pubthemes.records import Record

CONCEPTS = {
    "NCBIGene:7157": Concept("NCBIGene:7157", "p53 protein", ("gene",)),
    "NCBITaxon:10090": Concept("NCBITaxon:10090", "mice", ("species",)),
    "alert": Concept("alert", "Alert", ("intervention",)),
    "pilot": Concept("pilot", "Pilot", ("design",)),
}


def table(records, studies=None, concepts=None, **more):
    ids = concepts or [[]] * len(records)
    tallied = ConceptTable.tally(ids, ids, CONCEPTS.get)
    return FacetTable(records, studies or [Study()] * len(records), tallied, **more)


def with_column(cells, header="Score"):
    return table(
        [Record(str(n), extra={header: c} if c != "" else {}) for n, c in enumerate(cells)]
    )


def named(facet):
    return [[facet.values[value] for value in paper] for paper in facet.lists()]


def groups(join, names):
    joined = join(Counter(names))
    return {best: {name for name in names if joined[name] == best} for best in joined.values()}


def test_an_authors_forms_are_joined_where_nothing_contradicts_it():
    smith = {"Smith J", "Smith, John", "Smith, J.", "SMITH, JOHN", "John Smith", "Smith, John A"}
    assert groups(joined_authors, smith) == {"Smith, John A": smith}
    assert len(groups(joined_authors, ["Müller, K", "Muller KH", "Muller, Karl-Heinz"])) == 1
    for apart in (
        ["Smith J", "Smith, John", "Smith, Jane"],
        ["Smith JA", "Smith JB"],
        ["Zhao, Dan", "Zhao, Dan-Yang"],
    ):
        assert len(groups(joined_authors, apart)) == len(apart)
    assert len(groups(joined_authors, ["Smith J", "Smith JA", "Smith, John A", "Smith, Jo B"])) == 3


def test_a_journals_forms_are_joined():
    one = {"Eur J Cancer", "European journal of cancer", "EUROPEAN JOURNAL OF CANCER"}
    assert groups(joined_journals, one) == {"European journal of cancer": one}
    apart = [
        "Cancer",
        "Cancers",
        "Journal of trauma",
        "Journal of traumatology",
        "Surgery (Oxford)",
    ]
    assert len(groups(joined_journals, [*apart, "Surgery"])) == 6


def test_the_types_of_different_databases_are_joined():
    articles = {"Journal Article", "Article", "Journal article"}
    studies = {"Validation Study", "Validation Studies"}
    assert groups(joined_types, articles | studies) == {
        "Journal Article": articles,
        "Validation Study": studies,
    }


def test_choices_are_joined_across_case_and_split_at_semicolons():
    facet = with_column(["Alert", "alert ", "Alert; Feedback", "", "n/a"]).named("score")
    assert named(facet) == [["Alert"], ["Alert"], ["Alert", "Feedback"], [], []]


@pytest.mark.parametrize(
    ("cells", "yes"),
    [
        ([True, False], "True"),
        ([1, 0], "1"),
        (["1.0", "0"], "1"),
        (["x", ""], "x"),
        (["a", "b"], ""),
    ],
)
def test_a_column_may_answer_a_question(cells, yes):
    assert with_column(cells).named("Score").yes == yes


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [(["1,200", "35", "NR"], [1200, 35, None]), (["1,5", "1,200", 2], [1.5, 1.2, 2])],
)
def test_numbers_are_read_as_they_are_typed(cells, numbers):
    np.testing.assert_array_equal(
        with_column(cells).named("Score").numbers, np.array(numbers, float)
    )


def test_many_numbers_are_banded_and_a_stray_cell_is_unknown():
    facet = with_column([*range(100), "12; 30"]).named("Score")
    assert facet.values == ("under 20", "20 to 39", "40 to 59", "60 to 79", "80 or more")
    assert facet.sizes.tolist() == [20] * 5 and not facet.known[-1]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Notes", ["ask Jo", "ask Jo", "no"]),
        ("Reason", [f"reason {n}" for n in range(40)]),
        ("Reason", ["the sample was far too small", "small"]),
        ("Contact", ["a@example.org", "a@example.org", ""]),
        ("Record ID", [101, 102, 103]),
        ("Same", ["a", "a"]),
    ],
)
def test_notes_ids_and_constants_are_no_facets(header, cells):
    facets = with_column(cells, header)
    assert (facets.columns, facets.columns_left_out) == ([], [header])
    with pytest.raises(UsageError, match="is no facet"):
        facets.named(header)


def test_a_column_or_kind_never_takes_a_facets_name():
    records = [Record("1", extra={"Design": "a"}), Record("2", extra={"Design": "b"})]
    facets = table(records, concepts=[["pilot"], ["alert"]])
    assert facets.named("design").source == "study"
    assert facets.named("input_Design").values == ("a", "b")
    assert facets.own_kinds == ["vocabulary_design", "intervention"]
    assert named(facets.named("Interventions")) == [[], ["Alert"]]


def test_annotations_replace_the_text_and_corrections_replace_both():
    read = Study(genes=(Value("EGFR", "text"),), design=(Value("review", "text"),))
    fixes = [correction(*fix) for fix in [("2", "gene", "HER2, p53"), ("3", "design", "RCT")]]
    fixes += [correction("3", "design", "unknown"), correction("gone", "design", "review")]
    annotated = [list(CONCEPTS)[:2]] * 2 + [[]]
    facets = table([Record(id) for id in "123"], [read] * 3, annotated, corrections=fixes)
    assert named(facets.named("genes")) == [["TP53"], ["TP53", "ERBB2"], ["EGFR"]]
    assert [study.genes[0].origin for study in facets.studies] == ["annotations", "user", "text"]
    assert [study.cells()[:2] for study in facets.studies[1:]] == [["review", "mouse"], ["", ""]]


@pytest.mark.parametrize(
    ("facet", "typed", "value"),
    [
        ("Design", "Randomized Trial", "randomised trial"),
        ("design", "non randomised trial", "non-randomised trial"),
        ("design", "observational", "observational study"),
        ("sample size", "1,204", "1204"),
        ("age-group", "Children; adults", "child; adult"),
        ("species", "Mice, axolotl", "mouse; axolotl"),
        ("country", "the netherlands", "Netherlands"),
        ("country", "USA", "United States"),
        ("country", "Georgia", "Georgia"),
    ],
)
def test_a_correction_is_respelled(facet, typed, value):
    assert correction("1", facet, typed).value == value


@pytest.mark.parametrize(
    ("facet", "typed", "message"),
    [
        ("design", "randomised trail", 'Did you mean "randomised trial"'),
        ("sample_size", "12.5", "whole number"),
        ("sample_size", "0", "whole number"),
        ("country", "Atlantis", "not the name of a country"),
        ("genes", "x" * 81, "at most 80"),
        ("journal", "BMJ", "can be corrected are design"),
    ],
)
def test_a_wrong_correction_is_refused(facet, typed, message):
    with pytest.raises(UsageError, match=message):
        correction("1", facet, typed)


def filtered(*conditions):
    designs = [(Value(name, "text"),) for name in ("review", "randomised trial", "case report")]
    records = [Record(str(n), year=year) for n, year in enumerate((2010, 2015, 2020, None))]
    facets = table(records, [*map(Study, designs), Study()])
    return np.flatnonzero(matching(conditions, facets.named)).tolist()


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        (['Design = "Randomized trial"'], [1]),
        (["design=review", "design=case report"], [0, 2]),
        (["design=review", "design=case report", "year>2010"], [2]),
        (["design=review", "design=protocol"], [0]),
        (["design=unknown"], [3]),
        (["design!=review"], [1, 2, 3]),
        (["year=2011-2020"], [1, 2]),
        (["year>=2010", "year<2020"], [0, 1]),
    ],
)
def test_filters(conditions, rows):
    assert filtered(*conditions) == rows


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("review", "is written as"),
        ("colour=red", "There is no facet 'colour'"),
        ("design=trial", "Its values are: randomised trial; case report; review; unknown"),
        ("design>3", "not a number"),
        ("year>recent", "compared with a number"),
    ],
)
def test_a_wrong_filter_is_refused(condition, message):
    with pytest.raises(UsageError, match=message):
        filtered(condition)


def test_a_theme_is_set_apart_by_what_others_lack():
    papers = [["human", "mouse"]] * 15 + [["human", "rat"]] * 2 + [["human"]] * 83
    themes = np.repeat([0, 1, -1], [20, 60, 20])
    found = distinctions(categorical("species", "", "study", papers), themes, 2)
    assert found == [[("mouse", 15, 0.75, 0.0)], []]


def test_chance_seldom_sets_a_theme_apart():
    random = np.random.default_rng(0)
    papers = random.integers(0, 50, (2000, 3)).astype(str).tolist()
    found = distinctions(categorical("x", "", "study", papers), random.integers(0, 20, 2000), 20)
    assert sum(map(len, found)) <= 2
