from dataclasses import asdict, fields
from importlib.resources import files

import pandas as pd
import polars as pl
import pytest
from reviewing import FIRST, MORE, OTHER_FIELD, fitted, rows, theme_on, write

import pubthemes
from pubthemes.api.arguments import Options
from pubthemes.errors import StorageError, UsageError
from pubthemes.settings import Settings
from pubthemes.workspace import Workspace

COLUMNS = {"Title": [p.title for p in FIRST], "Summary": [p.abstract for p in FIRST]}


@pytest.fixture
def analysis():
    return pubthemes.Analysis(Workspace(fitted()))


@pytest.mark.parametrize(
    "papers",
    [
        FIRST,
        [p.text for p in FIRST],
        list(map(asdict, FIRST)),
        pd.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS),
    ],
    ids=["records", "strings", "dicts", "pandas", "polars"],
)
def test_any_form_of_papers_gives_the_subjects_in_silence(papers, capfd):
    columns = {"abstract": "Summary"} if hasattr(papers, "columns") else None
    analysis = pubthemes.analyze(papers, columns=columns, runs=20)
    themes = analysis.assign(papers, columns=columns).theme
    assert len({*zip(themes, (p.label for p in FIRST), strict=True)}) == themes.nunique() == 5
    assert capfd.readouterr() == ("", "")


def test_read_analyze_save_load_assign(tmp_path, capsys):
    papers = pubthemes.read(str(write(tmp_path / "a", FIRST)), [tmp_path / "a"])
    assert len(papers) == len(papers.intake.merges) == 100
    with pubthemes.progress_display() as progress:
        analysis = pubthemes.analyze(papers, runs=20, progress=progress)
    assert "Finding themes" in capsys.readouterr().err
    analysis.save(str(tmp_path / "out"))
    again = pubthemes.load(tmp_path / "out" / "analysis.pubthemes")
    assert again.themes == analysis.themes and again.assign(MORE).equals(analysis.assign(MORE))
    assert list(again.assign([]).columns) == list(rows(tmp_path / "out" / "papers.csv")[0])
    assert again.export(format="ris") == [tmp_path / "out" / "papers.ris"]


def test_tables_keep_types_and_text(analysis):
    analysis.rename("T1", "=1+1")
    assert analysis.themes_table().title[0] == "=1+1"
    table = analysis.assign([MORE[0], "Steel bridges"])
    assert table.year.tolist() == [MORE[0].year, pd.NA] and table.confidence.isna().tolist() == [
        0,
        1,
    ]
    assert analysis.disease_clusters_table()["size"].sum() == 100
    typical = {r.id: p.typicality for r, p in zip(FIRST, fitted().placements, strict=True)}
    order = [typical[id] for id in analysis.papers_table("T2").id]
    assert len(order) == 20 and order == sorted(order, reverse=True)


def test_edits_and_updates(analysis, tmp_path):
    assert analysis.merge("T1", "T2", title="Both").size == 40
    assert [theme.id for theme in analysis.split("T1")] == ["T6", "T7"]
    analysis.hide("T6", "T7")
    analysis.unhide("T7")
    analysis.move(int(FIRST[0].pmid), "unplaced")
    analysis.undo()
    assert analysis.update(OTHER_FIELD).new_themes == ("T8",) and not analysis.update(OTHER_FIELD)
    assert [theme.id for theme in analysis.themes if theme.hidden] == ["T6"]
    analysis.save(tmp_path)
    assert len(pubthemes.load(tmp_path).history) == 7
    with pytest.raises(StorageError, match="replace=True"):
        pubthemes.Analysis(Workspace(fitted())).save(tmp_path)


def test_diseases_alone(tmp_path):
    analysis = pubthemes.cluster_diseases(FIRST, k=5)
    assert analysis.evaluate().diseases.purity == 1 and "Asthma" in analysis._repr_html_()
    assert analysis.update(MORE).added and analysis.assign(MORE).disease_cluster.nunique() == 5
    with pytest.raises(UsageError, match="has no themes"):
        analysis.hide("T1")
    with pytest.raises(UsageError, match="has no themes"):
        analysis.export(tmp_path, format="svg")


def test_find_concepts():
    [row] = pubthemes.find_concepts([{"id": "a", "title": "On asthma"}]).itertuples()
    assert (row.id, row.start, row.end, row.kind, row.name) == ("a", 3, 9, "disease", "Asthma")


def test_closest_concepts_and_the_sweep():
    nearest = pubthemes.closest_concepts("asthma", FIRST, top=3)
    assert list(nearest.concept) == ["asthma"] * 3 and nearest.score.is_monotonic_decreasing
    scores = pubthemes.sweep(FIRST, "ontology", most=5)
    assert list(scores.k) == [2, 3, 4, 5] and list(scores.purity)[::3] == [0.4, 1]


def test_a_notebook_shows_the_themes_as_text(analysis):
    analysis.rename(theme_on(fitted(), "Asthma"), "<script>$x$</script>")
    page = analysis._repr_html_()
    assert "<script>" not in page and "&lt;script&gt;" in page and page.count("<tr>") == 6
    assert repr(analysis) == "<Analysis: 100 papers, 5 themes (100% placed), 5 disease clusters>"


def test_mistakes_are_named():
    with pytest.raises(UsageError, match="'topics' is not a setting"):
        pubthemes.analyze(FIRST, topics=5)
    with pytest.raises(pubthemes.PubthemesError, match=r"pubthemes\.read"):
        pubthemes.analyze("refs.nbib")
    with pytest.raises(AttributeError):
        pubthemes.analyse  # noqa: B018


def test_the_public_names_exist_and_are_typed():
    assert all(getattr(pubthemes, name).__name__ == name for name in pubthemes.__all__)
    assert set(Options.__annotations__) == {field.name for field in fields(Settings)}
    assert (files("pubthemes") / "py.typed").is_file()


def test_ids_can_be_numbers_and_lists(analysis):
    analysis.rename(1, "First")
    analysis.hide(["T4", 5])
    analysis.move(pd.Series([1000, 1001]), to="unplaced")
    assert analysis.papers_table("unplaced")["pmid"].tolist() == ["1000", "1001"]
    assert analysis.merge(["T1", "T2"], 3).title == "First"
    assert {theme.id: theme.hidden for theme in analysis.themes} == {
        "T1": False,
        "T4": True,
        "T5": True,
    }


def test_vectors_take_paths_and_papers_in_any_form(tmp_path):
    file, texts = str(tmp_path / "vectors.txt"), [paper.text for paper in MORE]
    source = pubthemes.VectorSource(background=texts, save_to=file)
    trained = pubthemes.cluster_diseases(FIRST, scheme="Word", k=5, vectors=source)
    loaded = pubthemes.cluster_diseases(FIRST, scheme="word", k=5, vectors=file)
    assert len(loaded.disease_clusters) == 5
    assert loaded.result.diseases.labels == trained.result.diseases.labels


def test_disease_clusters_are_the_same_with_and_without_themes():
    few = [*FIRST[:20], pubthemes.Record("x", "[Asthma in Bavaria]", language="ger")]
    alone, both = pubthemes.cluster_diseases(few).result, pubthemes.analyze(few, runs=20).result
    assert alone.diseases.model.weighting.words == both.diseases.model.weighting.words
    assert alone.diseases.clusters == both.diseases.clusters
    assert alone.not_english == both.not_english == ("x",)


def test_offsets_of_mentions_count_the_markup_that_was_given():
    title = "<i>Severe</i> &amp; mild asthma"
    (mention,) = pubthemes.find_concepts([{"title": title}]).itertuples()
    assert title[mention.start : mention.end] == mention.text == "asthma"
