"""What a notebook's user does: frames in, frames and figures out."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from reviewing import FIRST, MORE, state
from sklearn.base import clone

import pubthemes
from pubthemes.errors import InputError, UsageError


def user_frame():
    made = pd.DataFrame(
        {
            "id": range(500, 600),
            "title": [paper.title for paper in FIRST],
            "abstract": [paper.abstract for paper in FIRST],
            "year": [paper.year for paper in FIRST],
            "included": [int(paper.label == "Asthma") for paper in FIRST],
            "score": np.linspace(0, 1, 100),
            "open": [n % 2 == 0 for n in range(100)],
            "site": pd.Categorical(["north", "south"] * 50),
        }
    )
    return made.sample(frac=1, random_state=0).set_axis([f"row {n}" for n in range(100)])


@pytest.fixture(scope="module")
def analysis():
    return pubthemes.analyze(user_frame(), runs=20)


def test_results_join_back_with_the_same_index_ids_and_types(analysis, tmp_path):
    frame, own = user_frame(), ["id", "included", "score", "open", "site"]
    pd.testing.assert_frame_equal(analysis.assign(frame)[own], frame[own])
    analysis.save(tmp_path)
    for one in (analysis, pubthemes.load(tmp_path)):
        table = one.papers_table()
        assert table.dtypes[own[:4]].tolist() == frame.dtypes[own[:4]].tolist()
        assert (
            len(frame.merge(table, on=own[:4])) == len(frame.merge(one.map_table(), on="id")) == 100
        )


def test_tables_agree_with_each_other(analysis):
    papers, sizes = analysis.papers_table(), {theme.id: theme.size for theme in analysis.themes}
    by_year = analysis.themes_by_year()
    assert by_year.loc[list(sizes)].sum(axis=1).to_dict() == sizes
    assert by_year.loc["T1"].sum() == (papers.theme == "T1").sum()
    crossed = analysis.crosstab("theme", "site", where={"included": 0})
    expected = pd.crosstab(papers.theme[papers.included == 0], papers.site)
    assert (
        crossed.loc[expected.index, expected.columns].to_numpy().tolist()
        == expected.to_numpy().tolist()
    )
    assert analysis.trends_table().theme.tolist() == list(sizes)
    abstracts = dict(zip(papers.id, papers.abstract, strict=True))
    findings = analysis.findings_table()
    assert len(findings) and all(row.sentence in abstracts[row.id] for row in findings.itertuples())


def test_two_classes_are_compared_by_theme(analysis):
    compared = analysis.compare("included").sort_values("first_share").iloc[-1]
    assert "asthma" in compared.title.lower() and compared.p_adjusted < 1e-9
    assert (compared.first_papers, compared.second_papers, compared.first_share) == (20, 0, 1)
    assert analysis.compare("site", "north", "south").p_adjusted.min() > 0.5
    with pytest.raises(UsageError, match="Name the classes"):
        analysis.compare("year")


def test_search_select_and_rank(analysis):
    asthma = set(user_frame().query("included == 1").id)
    assert set(analysis.search("asthma NOT glaucoma").id) == asthma
    assert {int(paper.id) for paper in analysis.select(where="included=1")} == asthma
    known, *others = sorted(asthma)
    assert set(analysis.rank([known]).id[:19]) == set(others)
    with pytest.warns(UserWarning, match="zzz"):
        assert analysis.search("zzz").empty


def test_plots_are_figures_and_the_report_is_framed(analysis):
    for plot in (
        analysis.plot_map,
        analysis.plot_themes,
        analysis.plot_trends,
        analysis.plot_crosstab,
    ):
        assert isinstance(figure := plot(), Figure) and figure.axes
    framed = analysis.report()._repr_html_()
    assert framed.startswith("<iframe") and "<script" not in framed and "&lt;script" in framed


def embedded(papers):
    rng = np.random.default_rng(0)
    return {paper.id: rng.normal(size=8) for paper in papers}


def test_an_embedding_follows_its_paper_through_duplicates_sorting_and_updates(tmp_path):
    vector = embedded(FIRST)

    def analysed(items):
        return pubthemes.analyze(items, embeddings=[vector[paper.id] for paper in items], runs=20)

    analysis, other = analysed([FIRST[7], *FIRST]), analysed([*FIRST[::-1], FIRST[7]])
    assert state(analysis.result, ["seconds"]) == state(other.result, ["seconds"])
    analysis.update(MORE)
    analysis.save(tmp_path)
    result = pubthemes.load(tmp_path).result
    for record, row in zip(result.records, result.embeddings, strict=True):
        given = vector.get(record.id, np.zeros(8))
        assert row == pytest.approx(given / max(np.linalg.norm(given), 1e-9), abs=1e-3)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"embeddings": np.ones((99, 8))}, InputError, r"each of the 100 .*\(99, 8\)"),
        ({"embeddings": np.ones(100)}, InputError, "one row for each"),
        ({"embeddings": np.full((100, 8), np.nan)}, InputError, "Row 1 .*NaN"),
        ({"embeddings": "vectors.npy"}, InputError, "array of numbers"),
        ({"vectors": np.ones((100, 8))}, UsageError, "as embeddings"),
        ({"papers": np.ones((100, 8))}, UsageError, "as embeddings"),
        ({"stop_words": [3]}, UsageError, "words or phrases"),
        ({"seed_themes": {"": ["a"]}}, UsageError, "needs a title"),
        ({"n_themes": 1}, UsageError, "from 2"),
    ],
)
def test_mistakes_in_steering_are_named(options, error, message):
    with pytest.raises(error, match=message):
        pubthemes.analyze(**{"papers": FIRST, **options})


def test_the_estimator_is_steered():
    seeds = {"Eyes": ["glaucoma"]}
    model = clone(
        pubthemes.ThemeClusterer(runs=20, n_themes=3, stop_words=["asthma"], seed_themes=seeds)
    )
    themes = model.fit(FIRST, embeddings=list(embedded(FIRST).values())).analysis_.themes
    assert abs(len(themes) - 3) <= 1 and "Eyes" in [theme.title for theme in themes]
    said = [text for theme in themes for text in (theme.title, *(t.text for t in theme.terms))]
    assert "asthma" not in " ".join(said).lower()


def test_a_seed_that_matches_too_few_papers_is_reported():
    with pytest.warns(UserWarning, match="Ships"):
        analysis = pubthemes.analyze(FIRST, seed_themes={"Ships": ["schooner"]}, runs=20)
    assert "Ships" not in [theme.title for theme in analysis.themes]
