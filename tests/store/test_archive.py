import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reviewing import fitted, rows, run, state
from synthetic import SUBJECTS, papers

import pubthemes
from pubthemes.errors import StorageError
from pubthemes.store import archive

FORMAT_1 = Path(__file__).with_name("format-1") / "edited.pubthemes"


def sealed(result):
    return archive.seal(archive.Packer().pack(result), archive.Manifest())


@pytest.fixture(scope="module")
def whole():
    return sealed(fitted())


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("archive") / "analysis.pubthemes"


def read(path, content):
    path.write_bytes(content)
    return archive.read(path)


def rewritten(content, change):
    """The archive with `change(name, bytes)` for each member, which drops it by giving None."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            if (member := change(name, old.read(name))) is not None:
                new.writestr(name, member)
    return file.getvalue()


def test_an_analysis_comes_back_whole_and_packs_to_the_same_bytes(whole, path):
    again = read(path, whole)
    assert state(again) == state(fitted())
    assert again.themes == fitted().themes and again.records == fitted().records
    assert sealed(again) == whole


def test_any_text_survives(path):
    odd = replace(fitted().records[0], title="\0\ud800 β 😀 \u2028", extra={"": "\r\n"})
    result = replace(fitted(), records=(odd, *fitted().records[1:]))
    assert read(path, sealed(result)).records[0] == odd


def test_it_holds_only_json_and_plain_arrays(whole):
    with zipfile.ZipFile(io.BytesIO(whole)) as file:
        for name in file.namelist():
            if name.endswith(".json"):
                json.loads(file.read(name))
            else:
                assert np.load(io.BytesIO(file.read(name)), allow_pickle=False).dtype.kind in "biuf"


def test_the_documentation_names_every_member(whole):
    page = (Path(__file__).parents[2] / "docs" / "archive-format.md").read_text("utf-8")
    names = zipfile.ZipFile(io.BytesIO(whole)).namelist()
    assert [name for name in names if name.endswith(".json") and f"`{name}`" not in page] == []


def test_a_newer_format_asks_for_an_upgrade(whole, path):
    newer = rewritten(whole, lambda name, old: '{"format": 3}' if "manifest" in name else old)
    with pytest.raises(StorageError, match=r"newer version.*format 3.*Upgrade"):
        read(path, newer)


def test_an_array_of_objects_is_refused(whole, path):
    objects = io.BytesIO()
    np.save(objects, np.array([{}]), allow_pickle=True)
    changed = rewritten(whole, lambda name, old: objects.getvalue() if ".npy" in name else old)
    with pytest.raises(StorageError, match="damaged"):
        read(path, changed)


@pytest.mark.parametrize(
    ("member", "content"),
    [
        ("manifest.json", None),
        ("manifest.json", "[]"),
        ("manifest.json", '{"format": "one"}'),
        ("records.json", None),
        ("records.json", "[]"),
        ("records.json", '[{"id": 7}]'),
        ("themes.json", "[]"),
        ("themes.json", "{"),
        ("settings.json", '{"runs": -1}'),
        ("layout.json", '"arrays/none.npy"'),
    ],
)
def test_a_wrong_member_is_damage(whole, path, member, content):
    with pytest.raises(StorageError, match="damaged"):
        read(path, rewritten(whole, lambda name, old: content if name == member else old))


@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_cut_or_a_changed_byte_never_gives_another_analysis(whole, path, where, cut):
    at = int(where * len(whole))
    try:
        result = read(
            path, whole[:at] + (b"" if cut else bytes([whole[at] ^ 85]) + whole[at + 1 :])
        )
    except StorageError as error:
        assert str(path) in str(error) and "\n" not in str(error)
    else:
        assert not cut and state(result) == state(fitted())


def test_an_archive_that_unpacks_to_too_much_is_refused(whole, path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    with pytest.raises(StorageError, match="unpacks to more"):
        read(path, whole)


def test_format_1_still_does_everything(tmp_path):
    """scripts/build_test_archive.py made the file."""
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
