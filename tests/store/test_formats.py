"""Every released format opens whole. scripts/build_test_archives.py made the files."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

import msgspec
import pytest
from reviewing import rows, run, state
from synthetic import SUBJECTS, papers

import pubthemes
from pubthemes.store import schema

HERE = Path(__file__).parent
FORMAT_1 = HERE / "format-1" / "edited.pubthemes"
KINDS = ("edited", "pav_em", "diseases", "parts")


def opened(kind, tmp_path):
    """The analysis in a folder of its own, and its members as the release wrote them."""
    shutil.copy(HERE / "format-1" / f"{kind}.pubthemes", tmp_path / "analysis.pubthemes")
    with zipfile.ZipFile(tmp_path / "analysis.pubthemes") as file:
        names = [name for name in file.namelist() if name.endswith(".json")]
        stored = {name.removesuffix(".json"): json.loads(file.read(name)) for name in names}
    if stored["totals"]:
        (tmp_path / stored["totals"]["parts"]).mkdir()
    return pubthemes.load(tmp_path), stored


def holds(new, old):
    """Whether `new` has every value of `old`, whatever fields it has gained."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_of_format_1_is_lost_or_moved(kind, tmp_path):
    analysis, stored = opened(kind, tmp_path)
    now = state(analysis.result)
    for member in stored.keys() - {"manifest", "records", "scorer", "diseases"}:
        assert holds(now[member], stored[member]), member
    assert holds(now["diseases"]["clusters"], stored["diseases"]["clusters"])
    assert holds(now["diseases"]["labels"], stored["diseases"]["labels"])
    for record, raw, old in zip(
        analysis.result.records, now["records"], stored["records"], strict=True
    ):
        assert holds(record.columns, old.pop("extra")) and holds(raw, old)


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_gains_what_it_lacked_and_saves_as_the_current_one(kind, tmp_path):
    analysis, _ = opened(kind, tmp_path)
    result = analysis.result
    assert all(study.sample_size for study in result.studies) and result.conclusion(0)
    assert all(result.summaries[theme.id].read_first for theme in result.themes)
    assert len(analysis.assign(papers(3, 9))) == 3
    analysis.save(tmp_path)
    manifest = zipfile.Path(tmp_path / "analysis.pubthemes", "manifest.json").read_bytes()
    assert json.loads(manifest)["format"] == schema.FORMAT
    assert state(pubthemes.load(tmp_path).result) == state(result)


@pytest.mark.parametrize("kind", ["edited", "pav_em"])
def test_the_command_edits_format_1_in_place(kind, tmp_path):
    analysis, _ = opened(kind, tmp_path)
    for action in (["rename", "T1", "Mine"], ["undo"], ["undo"]):
        assert run("edit", tmp_path, *action).exit_code == 0
    assert len(pubthemes.load(tmp_path).result.edits) == len(analysis.result.edits) - 1


def test_titles_that_were_typed_in_format_1_are_known_as_such(tmp_path):
    analysis, _ = opened("edited", tmp_path)
    typed = {theme.title for theme in analysis.themes if theme.title_origin == "typed"}
    assert typed == {"Wheeze, β₂ and all that", "Eyes and heads"}
    analysis, _ = opened("pav_em", tmp_path)
    assert [g.title for g in analysis.groups if g.title_origin == "typed"] == ["The first group"]
    analysis.undo()
    analysis.undo()
    assert {group.title_origin for group in analysis.groups} == {"made"}


def test_format_1_still_does_everything(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "analysis.pubthemes")
    assert run("rebuild", tmp_path).exit_code == 0
    table = rows(tmp_path / "papers.csv")
    title = {row["label"]: row["theme_title"] for row in table}
    assert len(table) == 72 and [row["id"] for row in table if row["retracted"]] == ["s0-00001"]
    assert title["Asthma"] == "Wheeze, β₂ and all that"
    assert title["Glaucoma"] == title["Migraine Disorders"] == "Eyes and heads"
    assert {row["label"] for row in table if row["theme_hidden"]} == {"Heart Failure"}
    assert json.loads((tmp_path / "run.json").read_text("utf-8"))["counts"]["duplicates"] == 2

    analysis = pubthemes.load(tmp_path)
    assert [entry.id for entry in analysis.result.entries] == ["OWN:1"]
    later = papers(12, 9)
    assert list(analysis.assign(later).theme_title) == [title[paper.label] for paper in later]
    assert analysis.export(format="ris")[0].read_text("utf-8").count("ER  - ") == 72
    assert len(analysis.update(later).added) == 12
    for _ in range(3):
        analysis.undo()
    assert analysis.evaluate().mesh[1].f1 == 1 and len(analysis.themes) == len(SUBJECTS)


def without_prose(value):
    if isinstance(value, dict):
        prose = isinstance(value.get("description"), str)
        return {k: without_prose(v) for k, v in value.items() if not (prose and k == "description")}
    return value


def test_the_stored_types_are_those_of_their_format():
    """A change to a stored type needs a new format number, a migration, and a new file here."""
    _, types = msgspec.json.schema_components([schema.Manifest, schema.Result])
    fingerprints = {
        name: hashlib.sha256(json.dumps(without_prose(kind), sort_keys=True).encode()).hexdigest()[
            :12
        ]
        for name, kind in types.items()
    }
    assert fingerprints == json.loads((HERE / f"format-{schema.FORMAT}.json").read_text("utf-8"))
