"""Analyses on a real cluster. A test that harms its cluster starts one of its own."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import pandas
import pytest
from clusters import started
from reviewing import load, rows, run, save, state
from synthetic import papers

import pubthemes
from pubthemes.errors import ClusterError, InputError, StorageError, TooFewPapersError
from pubthemes.export import tables
from pubthemes.export.run import counts
from pubthemes.export.table import csv_bytes
from pubthemes.progress import Progress
from pubthemes.scale import reading

dask_pool = pytest.importorskip("pubthemes.scale.dask_pool", exc_type=ImportError)
IN_STAGES = {"runs": 8, "sample": 400}
OPTIONS = ("--runs", 8, "--sample", 400)


@pytest.fixture(autouse=True)
def _small_shards_and_no_hang(monkeypatch):
    monkeypatch.setattr(reading, "SHARD_SIZE", 150)
    monkeypatch.setattr(dask_pool, "_POLL", 0.1)
    before = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("The test hangs."))
    signal.alarm(300)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its workers keep 400 kB in memory, and spill the rest."""
    with started(tmp_path_factory.mktemp("dask"), target=0.0001) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """900 papers in three files that overlap. Two share an id, and only one has a note."""
    home = tmp_path_factory.mktemp("papers")
    records = [replace(r, doi=f"10.1000/{r.id}") for r in papers(899)]
    records[5] = replace(records[5], retracted=True, abstract="", year=None)
    records[6] = replace(records[6], extra={"note": "keep"})
    clash = replace(papers(1, 9)[0], id=records[1].id)
    for number, part in enumerate([records[:400], records[350:700], [*records[690:], clash]]):
        lines = [json.dumps({k: v for k, v in asdict(r).items() if v}) for r in part[::-1]]
        (home / f"{number}.jsonl").write_text("\n".join(lines))
    return home


@cache
def local(files, **settings):
    return pubthemes.analyze(pubthemes.read(files, offline=True), jobs=1, **settings).result


def content(result):
    return state(result, without=("seconds", "date"))


class At(Progress):
    """Does something when a stage starts."""

    def __init__(self, stage, action):
        self.stage = lambda name, total=None: name == stage and action()


@pytest.mark.parametrize(
    "settings",
    [
        {"runs": 8},
        IN_STAGES,
        IN_STAGES | {"method": "pav-em"},
        IN_STAGES | {"stop_words": ("timolol",), "seed_themes": ("Eyes: glaucoma",)},
        IN_STAGES | {"n_themes": 3},
    ],
)
def test_a_cluster_gives_the_analysis_of_one_machine(cluster, files, settings, tmp_path):
    result = pubthemes.analyze_on(cluster.address, files, tmp_path, **settings).result
    assert (len(result.records), len(result.intake.merges)) == (900, 60)
    assert content(result) == content(local(files, **settings))


def test_the_command_writes_the_tables_of_one_machine(cluster, files, tmp_path):
    command = [Path(sys.executable).with_name("pubthemes"), "analyze", files.name, *OPTIONS]
    command += ["--scheduler", cluster.address, "-o", tmp_path, "--quiet"]
    done = subprocess.run(list(map(str, command)), cwd=files.parent, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    for table in (tables.papers, tables.themes, tables.disease_clusters):
        wanted = csv_bytes(table(local(files, **IN_STAGES)))
        assert (tmp_path / f"{table.__name__}.csv").read_bytes() == wanted


def test_above_the_stated_size_papers_go_to_parquet_parts(cluster, files, tmp_path):
    whole = local(files, **IN_STAGES)
    save(whole, tmp_path)
    arguments = ("--scheduler", cluster.address, "--parts-above", 899, "-o", tmp_path)
    shown = run("analyze", files, *OPTIONS, *arguments).stdout
    saved = load(tmp_path)
    parts = tmp_path / saved.totals.parts
    assert "900 papers" in shown and "Merged 60 duplicates" in shown and f"in {parts}\n" in shown
    assert not (tmp_path / "papers.csv").exists()

    table, wanted = pandas.read_parquet(parts).sort_values("id"), tables.papers(whole)
    assert list(table) == wanted.header and "note" in table
    cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    assert cells == list(map(list, wanted.rows))
    merged = pandas.read_parquet(parts / "_merged.parquet").to_dict("records")
    assert merged == list(map(asdict, whole.intake.merges))

    assert len(saved.records) < 900 and counts(saved) == counts(whole)
    assert (saved.themes, saved.diseases.clusters) == (whole.themes, whole.diseases.clusters)
    years = Counter((row[3], str(row[2])) for row in wanted.rows if row[2])
    per_year = saved.totals.per_year
    assert {(id, year): n for id in per_year for year, n in per_year[id].items()} == years
    assigned = rows(run("assign", tmp_path, files / "1.jsonl").stdout)
    theme_of = dict(zip(table["id"], table["theme"], strict=True))
    assert len(assigned) == 350 and all(theme_of[row["id"]] == row["theme"] for row in assigned)


def test_workers_spill_and_a_failed_save_leaves_no_parts(cluster, files, tmp_path):
    spilled = []

    class Meddler(Progress):
        def stage(self, name, total=None):
            if name == "Drawing the map":
                assert list(tmp_path.glob("papers-*/part-*.parquet"))
                on_disk = cluster.client.run(lambda dask_worker: len(dask_worker.data.disk))
                spilled.extend(on_disk.values())
                (tmp_path / "themes.csv").write_text("somebody else's")

    with pytest.raises(StorageError, match=r"themes\.csv is not part"):
        pubthemes.analyze_on(
            cluster.address, files, tmp_path, parts_above=0, progress=Meddler(), **IN_STAGES
        )
    assert sum(spilled) and not list(tmp_path.glob("papers-*"))


DELETIONS = "<PubmedArticleSet><DeleteCitation><PMID>7</PMID></DeleteCitation></PubmedArticleSet>"


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (None, InputError, r"in\.txt: no such file"),
        ("", InputError, r"in\.txt.*empty"),
        ("30000001\n30000002\n", InputError, "workers do not fetch"),
        (DELETIONS, TooFewPapersError, "paper"),
    ],
)
def test_a_bad_file_gets_a_plain_message(cluster, tmp_path, text, error, message):
    if text is not None:
        (tmp_path / "in.txt").write_text(text)
    with pytest.raises(error, match=message):
        pubthemes.analyze_on(cluster.address, tmp_path / "in.txt", tmp_path / "out")


def test_one_bad_file_among_many_is_one_line(cluster, files, tmp_path):
    (tmp_path / "empty.ris").touch()
    command = [Path(sys.executable).with_name("pubthemes"), "analyze", "empty.ris", *[files] * 40]
    command += ["--scheduler", cluster.address, "--quiet"]
    done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "empty.ris" in done.stderr


def test_a_path_that_the_workers_lack_is_named(cluster, tmp_path):
    with pytest.raises(ClusterError, match=r"cannot write to .*elsewhere"):
        dask_pool.DaskPool(cluster.client).check_shared(tmp_path / "elsewhere", 2)


def test_another_version_on_the_cluster_is_refused(cluster, files, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "__version__", "99")
    with pytest.raises(ClusterError, match="every worker need pubthemes 99"):
        pubthemes.analyze_on(cluster.address, files, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ((), 1, "No Dask scheduler answers at nonsense://"),
        (("--query", "asthma"), 2, "--query does not go with --scheduler"),
        (("--annotations", "a.pubtator"), 2, "--annotations does not go with --scheduler"),
        (("--vectors", "a.vec"), 2, "--vectors does not go with --scheduler"),
        (("--parts-above", -1), 2, "0 or more"),
        (("-",), 2, "standard input"),
    ],
)
def test_what_a_cluster_cannot_do_is_refused(files, tmp_path, arguments, status, message):
    outcome = run("analyze", files, "--scheduler", "nonsense://", "-o", tmp_path, *arguments)
    assert outcome.exit_code == status and message in outcome.stderr


def test_parts_need_a_scheduler(files, tmp_path):
    outcome = run("analyze", files, "--parts-above", 5, "-o", tmp_path)
    assert outcome.exit_code == 2 and "only with --scheduler" in outcome.stderr


def test_the_run_survives_a_killed_worker(files, tmp_path):
    with started(tmp_path) as own:

        def kill():
            held = own.client.run(lambda dask_worker: len(dask_worker.data))
            fullest = max(held, key=held.get)
            pid = own.client.run(os.getpid)[fullest]
            next(worker for worker in own.workers if worker.pid == pid).kill()

        killer = At("Searching inside large themes", kill)
        analysis = pubthemes.analyze_on(
            own.address, files, tmp_path / "out", progress=killer, **IN_STAGES
        )
        assert [worker.poll() for worker in own.workers].count(None) == 1
    assert content(analysis.result) == content(local(files, **IN_STAGES))


def test_a_cluster_that_fails_bit_by_bit_never_hangs(files, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "_PATIENCE", 1)

    def fails(message, action):
        stage = At("Finding terms and concepts", action)
        with pytest.raises(ClusterError, match=message):
            pubthemes.analyze_on(own.address, files, tmp_path / "out", progress=stage)

    def pause_above(share):
        own.client.run(
            lambda dask_worker: setattr(dask_worker.memory_manager, "memory_pause_fraction", share)
        )

    with started(tmp_path, workers=1) as own:
        fails("stays paused for lack of memory", lambda: pause_above(0.0001))
        pause_above(0.8)
        monkeypatch.setattr(dask_pool, "_PATIENCE", 5)
        fails("All the Dask workers are gone", own.workers[0].kill)
        monkeypatch.setattr(dask_pool, "_PATIENCE", 0.2)
        fails("has no workers", None)


def test_a_lost_scheduler_is_named(files, tmp_path):
    with started(tmp_path, workers=1) as own:
        own.client.close()
        killer = At("Finding terms and concepts", own.scheduler.kill)
        with pytest.raises(ClusterError, match="Lost the Dask scheduler"):
            pubthemes.analyze_on(own.address, files, tmp_path / "out", progress=killer)
