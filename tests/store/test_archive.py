import io
import json
import math
import zipfile
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reviewing import MORE, apply, fitted, state, update

from pubthemes.errors import StorageError
from pubthemes.review.commands import Move
from pubthemes.sources import from_objects
from pubthemes.store import archive, json_text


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
                new.writestr(zipfile.ZipInfo(name), member)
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


def test_nan_in_a_users_column_survives(path):
    odd = replace(fitted().records[0], extra={"score": math.nan})
    result = replace(fitted(), records=(odd, *fitted().records[1:]))
    assert math.isnan(read(path, sealed(result)).records[0].extra["score"])


def test_what_could_not_be_read_back_is_not_packed():
    odd = replace(fitted().placements[-1], confidence=math.nan)
    with pytest.raises(msgspec.ValidationError, match="confidence"):
        sealed(replace(fitted(), placements=(*fitted().placements[:-1], odd)))


def test_the_size_of_a_batch_leaves_no_trace(whole, monkeypatch):
    monkeypatch.setattr(json_text, "_BATCH", 7)
    assert rewritten(sealed(fitted()), lambda _, old: old) == rewritten(whole, lambda _, old: old)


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


def changed_json(content, member, change):
    def edit(name, old):
        if name != member:
            return old
        change(value := json.loads(old))
        return json.dumps(value)

    return rewritten(content, edit)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("placements.json", lambda all: all[0].update(confidence=float("nan"))),
        ("placements.json", lambda all: all[0].update(typicality=float("inf"))),
        ("records.json", lambda all: all[1].update(id=all[0]["id"])),
        ("themes.json", lambda all: all[0].update(size=all[0]["size"] + 1)),
        ("themes.json", lambda all: all.append(all[0])),
        ("themes.json", lambda all: all[0].update(group="G99")),
        ("scorer.json", lambda scorer: scorer["profiles"]["shape"].__setitem__(1, 10**12)),
        ("concepts.json", lambda table: table["counts"]["shape"].__setitem__(1, 10**12)),
        ("summaries.json", lambda all: all["T1"]["read_first"][0].update(paper="nobody")),
    ],
)
def test_members_that_cannot_be_true_are_damage(whole, path, member, change):
    assert read(path, changed_json(whole, member, lambda _: None)).themes == fitted().themes
    with pytest.raises(StorageError, match="damaged"):
        read(path, changed_json(whole, member, change))


def test_an_array_that_claims_a_huge_shape_is_damage(whole, path):
    header = io.BytesIO()
    claim = {"descr": "<f8", "fortran_order": False, "shape": (10**7, 10**7)}
    np.lib.format.write_array_header_1_0(header, claim)
    with pytest.raises(StorageError, match="not what its header says"):
        read(path, rewritten(whole, lambda name, old: header.getvalue() if ".npy" in name else old))


def test_a_zip_bomb_is_refused_but_papers_that_are_all_alike_are_not(whole, path):
    bomb = io.BytesIO(rewritten(whole, lambda name, old: None if name == "records.json" else old))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as file:
        file.writestr("records.json", b"[" + b"{}," * 20_000_000 + b"{}]")
    with pytest.raises(StorageError, match="unpacks to more"):
        read(path, bomb.getvalue())
    alike = tuple(replace(record, abstract="a" * 400_000) for record in fitted().records)
    assert read(path, sealed(replace(fitted(), records=alike))).records == alike


def test_a_kept_packing_is_never_stale(path):
    packer = archive.Packer()
    moved = apply(fitted(), Move([fitted().records[0].id], "unplaced"))
    for result in (fitted(), moved, update(moved, from_objects(MORE)), fitted()):
        assert packer.pack(result) == archive.Packer().pack(result)
