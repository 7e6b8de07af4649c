"""Write the small archives of invented papers that every later release must open.

Run it with the release whose format is to be kept: its archives go to tests/store/format-N.
"""

import json
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pubthemes

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from clusters import started  # noqa: E402
from synthetic import SUBJECTS, papers  # noqa: E402

KNOWN, NOVEL = list(SUBJECTS)[:5], list(SUBJECTS)[5:]


def edited(out: Path) -> None:
    first = papers(60, 0, KNOWN)
    vocabulary = out.with_suffix(".tsv")
    vocabulary.write_text("id\tname\nOWN:1\tcortical spreading\n")
    analysis = pubthemes.analyze([*first, first[0]], vocabulary=vocabulary, runs=20)
    theme = dict(analysis.papers_table()[["label", "theme"]].to_numpy())
    analysis.rename(theme["Asthma"], "Wheeze, β₂ and all that")
    analysis.merge(theme["Glaucoma"], theme["Migraine Disorders"], title="Eyes and heads")
    analysis.update([replace(first[1], retracted=True), *papers(12, 1, NOVEL)])
    analysis.hide(theme["Heart Failure"])
    analysis.save(out)


def pav_em(out: Path) -> None:
    extra = {"volume": "12", "issue": "3", "pages": "101-9", "notes": "Ask Jo", "included": "1"}
    found = [replace(paper, extra=extra) for paper in papers(150, 0, KNOWN)]
    analysis = pubthemes.analyze(found, method="pav-em", runs=20)
    analysis.rename("G1", "The first group")
    analysis.move([found[0].id], "unplaced")
    analysis.save(out)


def diseases(out: Path) -> None:
    pubthemes.cluster_diseases(papers(60, 0, KNOWN)).save(out)


def parts(out: Path) -> None:
    source = out.with_suffix(".jsonl")
    names = ("id", "title", "abstract", "year", "label")
    rows = ({name: getattr(paper, name) for name in names} for paper in papers(330, 0, KNOWN[:2]))
    source.write_text("\n".join(map(json.dumps, rows)))
    with started(out.parent, workers=1) as cluster:
        pubthemes.analyze_on(cluster.address, source, out, parts_above=0, sample=300, runs=20)


def main() -> None:
    for build in (edited, pav_em, diseases, parts):
        with TemporaryDirectory() as scratch:
            build(Path(scratch, "out"))
            archive = Path(scratch, "out", "analysis.pubthemes")
            number = json.loads(zipfile.Path(archive, "manifest.json").read_bytes())["format"]
            target = TESTS / "store" / f"format-{number}" / f"{build.__name__}.pubthemes"
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(archive.read_bytes())
        print(f"{target.name}: {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
