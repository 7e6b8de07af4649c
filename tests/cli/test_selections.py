"""Choosing papers, other exports and steering, from the command line."""

import numpy as np
import pytest
from reviewing import FIRST, apply, fitted, load, rows, run, save, theme_on, write

from pubthemes.review.commands import Decide

ASTHMA = {paper.id for paper in FIRST if paper.label == "Asthma"}


@pytest.fixture
def out(tmp_path):
    save(apply(fitted(), Decide([paper.id for paper in FIRST[:10]], True, False)), tmp_path / "out")
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (["--search", "asthma[ti] NOT timolol"], ASTHMA),
        (["--search", "asthma", "--included"], {FIRST[0].id, FIRST[5].id}),
        (["--where", "year>=2020"], {paper.id for paper in FIRST if paper.year >= 2020}),
        (
            ["--where", "label=asthma", "--where", "decision=unknown"],
            ASTHMA - {FIRST[0].id, FIRST[5].id},
        ),
    ],
)
def test_an_export_takes_a_search_facets_and_decisions(out, options, wanted):
    assert run("export", out, *options, "-o", out / "some.csv").exit_code == 0
    assert {row["id"] for row in rows(out / "some.csv")} == wanted


def test_a_theme_is_exported_in_its_order_of_reading(out):
    theme = theme_on(fitted(), "Asthma")
    run("export", out, "--theme", theme, "-o", out / "some.csv")
    typical = [fitted().records[row].id for row in fitted().members[theme]]
    assert [row["id"] for row in rows(out / "some.csv")] == typical


def test_an_evidence_map_characteristics_and_a_flow_diagram(out):
    def written(*options):
        [name] = run("export", out, *options, "-q").stdout.splitlines()
        return out / name

    assert len(rows(written("--characteristics", "--included"))) == 10
    assert "Asthma" in written("--crosstab", "theme,label").read_text("utf-8")
    assert "<svg" in written("--prisma").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export OUT -f csv --search (asthma", "closing"),
        ("export OUT -f csv --where colour=red", "no facet"),
        ("export OUT -f csv --search schooner", "No paper meets"),
        ("export OUT --crosstab theme", "two names"),
        ("export OUT --prisma -f csv", "svg or png"),
        ("export OUT -f png --included", "every theme"),
        ("edit OUT retitle", "--llm URL"),
        ("edit OUT hide T1 --model x", "only with retitle"),
        ("edit OUT group T1 G99", "no group"),
        ("analyze OUT --included", "--from"),
    ],
)
def test_mistakes(out, arguments, message):
    outcome = run(*(out if word == "OUT" else word for word in arguments.split()))
    assert outcome.exit_code == 2 and message in outcome.stderr


@pytest.mark.parametrize("name", ["vectors.npy", "vectors.csv"])
def test_steering_is_saved_with_the_analysis(tmp_path, name):
    vectors = np.random.default_rng(0).normal(size=(101, 6))
    np.save(tmp_path / "vectors.npy", vectors)
    np.savetxt(tmp_path / "vectors.csv", vectors, delimiter=",")
    source = write(tmp_path / "in.jsonl", [*FIRST, FIRST[0]])
    steering = ["--stop-word", "heart failure", "--seed-theme", "Eyes: glaucoma, retina"]
    steering += ["--themes", 4, "--embeddings", tmp_path / name]
    assert run("analyze", source, "-o", tmp_path / "out", "--runs", 20, *steering).exit_code == 0
    assert run("edit", tmp_path / "out", "seed", "Heads: migraine").exit_code == 0
    result = load(tmp_path / "out")
    assert result.settings.seed_themes == (("Eyes", ("glaucoma", "retina")),)
    assert result.embeddings.shape == (100, 6) and result.settings.n_themes == 4
    assert {t.title: t.size for t in result.themes if t.seed_terms} == {"Eyes": 20, "Heads": 20}
    assert (
        "heart failure"
        not in (tmp_path / "out" / "themes.csv").read_text("utf-8-sig").lower().split('"(')[0]
    )
