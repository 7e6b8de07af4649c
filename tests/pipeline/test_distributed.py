"""A real `dask scheduler` and two `dask worker` processes, on loopback."""

import json
import subprocess
import sys
import time
from collections import Counter
from dataclasses import asdict, replace

import pytest
from synthetic import papers

from pubthemes import folder
from pubthemes.errors import ClusterError, InputError
from pubthemes.pipeline import spread
from pubthemes.pipeline.analyze import analyze
from pubthemes.pipeline.distributed import analyze_on
from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.sources import collect
from pubthemes.store.codec import encode

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.xdist_group("dask")
IN_STAGES = Settings(runs=12, sample=400)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and the workers' processes."""
    home = tmp_path_factory.mktemp("dask")
    contact = home / "scheduler.json"

    def start(*arguments):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact]
        command = [sys.executable, "-m", "dask", *arguments, *common]
        command += ["--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)

    scheduler = start("scheduler", "--port", "0")
    workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=contact, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, workers
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


@pytest.fixture(autouse=True)
def _small_shards(monkeypatch):
    monkeypatch.setattr(spread, "SHARD_SIZE", 150)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """900 papers in three files that overlap, and two different papers with one id."""
    home = tmp_path_factory.mktemp("papers")
    records = [replace(r, doi=f"10.1000/{r.id}") for r in papers(899)]
    parts = [
        records[:400],
        records[350:700],
        [*records[690:], replace(papers(1, 9)[0], id="s0-00001")],
    ]
    for number, part in enumerate(parts):
        lines = [json.dumps({k: v for k, v in asdict(r).items() if v}) for r in part[::-1]]
        (home / f"{number}.jsonl").write_text("\n".join(lines))
    return home


def local(files, settings):
    found = collect([files], offline=True)
    return analyze(found, found.intake, settings)


def content(result):
    return encode(replace(result, seconds={}), lambda array: array.tobytes().hex())


@pytest.mark.parametrize("settings", [Settings(runs=12), IN_STAGES])
def test_a_cluster_gives_the_analysis_of_one_machine(cluster, files, settings, tmp_path):
    result = analyze_on(cluster[0], [files], settings, tmp_path)
    assert (len(result.records), len(result.intake.merges)) == (900, 60)
    assert content(result) == content(local(files, settings))


def test_above_the_stated_size_papers_go_to_parquet_parts(cluster, files, tmp_path):
    import pandas

    result = analyze_on(cluster[0], [files], IN_STAGES, tmp_path, parts_above=500)
    folder.save(result, tmp_path)
    whole = local(files, IN_STAGES)
    table = pandas.read_parquet(tmp_path / result.totals.parts).sort_values("id")
    assert table["id"].tolist() == [record.id for record in whole.records]
    assert table["theme"].tolist() == [placement.theme for placement in whole.placements]
    assert len(pandas.read_parquet(tmp_path / result.totals.parts / "_merged.parquet")) == 60
    assert not (tmp_path / "papers.csv").exists()

    saved = folder.load(tmp_path)
    assert saved.themes == whole.themes
    assert saved.diseases.clusters == whole.diseases.clusters
    assert len(saved.records) < saved.totals.papers == 900
    first = [r for r, p in zip(whole.records, whole.placements, strict=True) if p.theme == "T1"]
    assert saved.totals.per_year["T1"] == Counter(str(record.year) for record in first)


def test_a_bad_file_gets_its_usual_message(cluster, tmp_path):
    (tmp_path / "empty.ris").touch()
    with pytest.raises(InputError, match=r"empty\.ris.*empty"):
        analyze_on(cluster[0], [tmp_path / "empty.ris"], IN_STAGES, tmp_path)


def test_an_address_with_no_scheduler_is_named(files, tmp_path):
    with pytest.raises(ClusterError, match="No Dask scheduler answers at nonsense://here"):
        analyze_on("nonsense://here", [files], IN_STAGES, tmp_path)


def test_the_run_survives_a_killed_worker(cluster, files, tmp_path):
    address, workers = cluster

    class Killer(Progress):
        def stage(self, name, total=None):
            self.armed = name == "Sorting all the papers"

        def advance(self, steps=1):
            if self.armed and workers[0].poll() is None:
                workers[0].kill()
                time.sleep(0.2)

    result = analyze_on(address, [files], IN_STAGES, tmp_path, progress=Killer())
    assert workers[0].poll() is not None
    assert content(result) == content(local(files, IN_STAGES))
