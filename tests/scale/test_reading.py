"""Files that are read in batches give the papers and the account of one machine."""

import json

from duplicating import TEXT, cited

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import SERIAL
from pubthemes.progress import SILENT
from pubthemes.scale import reading
from pubthemes.scale.pool import LocalPool
from pubthemes.sources import collect
from pubthemes.sources.paths import files

NOTICE = "See 10.1000/{} for the full text, which its publisher does not summarise."


def test_batches_give_what_one_machine_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_SIZE", 2)
    subjects = ("Harbour lanterns", "Kelp dressings", "Rope burns")
    for number, subject in enumerate(subjects):
        rows = [
            cited(f"Sleep in {word} captive wombats", abstract=TEXT * number, pages=page)
            for word, page in (("tired", "10-19"), (("grey", "gray", "grey")[number], "20-29"))
        ]
        rows.append({"title": "Annual report on the diet of koalas", "year": 2018 + number})
        rows.append({"title": subject, "abstract": NOTICE.format(number)})
        (tmp_path / f"{number}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    whole = collect(tmp_path, offline=True)
    assert whole.intake.originals and whole.intake.possible
    assert sum(bool(paper.tagged("AB")) for paper in whole) == 3

    shards, intake = reading.read_shards(LocalPool(SERIAL), files(tmp_path), None, Finder(), SILENT)
    papers = [record for shard in shards.handles for record in shard.records]
    assert len(shards.handles) > 2 and intake == whole.intake
    assert {paper.id: paper for paper in papers} == {paper.id: paper for paper in whole}
