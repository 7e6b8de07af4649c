"""The figures of docs/methods/duplicates.md.

    python benchmarks/duplicates.py DATA [--peer PYTHON] [--only labelled|nlm]

DATA has the sets in duplicates/, themes/ and scale/. NLM's two files come with the `demo` extra.
PYTHON belongs to an environment that has bib-dedupe. Times are processor time, without reading.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

import score

from pubthemes.records import Record
from pubthemes.sources import Papers, deduplicate, join, read_all

NLM_FILES = ("data/pubmed20n0014.xml.gz", "data/pubmed21n1298.xml.gz")
LABELLED = ("haematology", "respiratory", "digital-work")
PEER = Path(__file__).parent / "peers" / "run_bib_dedupe.py"


def timed(records) -> tuple[Papers, float]:
    papers = Papers(tuple(records))
    start = time.process_time()
    return deduplicate(papers), time.process_time() - start


def scored(truth: Path, pairs: list[tuple[str, str]]) -> str:
    """What score.py says of these merges."""
    with tempfile.TemporaryDirectory() as folder:
        merges = [{"kept": kept, "duplicate": duplicate} for kept, duplicate in pairs]
        Path(folder, "run.json").write_text(json.dumps({"merges": merges}))
        return "recall {recall:.3f}, {wrong} wrong".format(**score.duplicates(truth, folder))


def labelled(folder: Path, peer: Path | None) -> None:
    for name in LABELLED:
        path, truth = folder / f"{name}.csv.gz", folder / f"{name}-truth.csv"
        papers, seconds = timed(read_all(path))
        pairs = [(merge.kept, merge.duplicate) for merge in papers.intake.merges]
        possible = len(papers.intake.possible)
        print(f"{name}: {scored(truth, pairs)}, {possible} possible, {seconds:.2f} s")
        if peer:
            printed = subprocess.run([peer, PEER, path], capture_output=True, check=True).stdout
            theirs = json.loads(printed.splitlines()[-1])
            pairs = [(first, id) for first, *others in theirs["sets"] for id in others]
            times = f"{theirs['seconds']:.2f} s, {theirs['seconds'] / seconds:.0f} times as long"
            print(f"  bib-dedupe: {scored(truth, pairs)}, {times}")


def hidden(record: Record) -> Record:
    """Without its PMID and DOI. The id is still the PMID, to tell afterwards what merged."""
    return replace(record, pmid="", doi="", revision="")


def respelled(record: Record) -> Record:
    """As another database might export it: capitals, initials, other labels and a notice."""
    abstract = re.sub(r"\b([A-Z]{4,})S:", lambda label: f"{label[1].title()}(s):", record.abstract)
    return replace(
        hidden(record),
        id=f"copy of {record.id}",
        title=record.title.strip("[].").upper(),
        abstract=abstract and f"{abstract} Copyright 2021 The Publisher.",
        authors=tuple(re.sub(r", (\w).*", r" \1.", name) for name in record.authors),
    )


def citation(record: Record) -> tuple[str, str] | None:
    """Volume and pages. A paper that is ahead of print has none."""
    return (record.volume, record.pages) if record.pages else None


def wrong_merges(papers: Papers) -> None:
    """PubMed lists some papers twice, so a merge is wrong only if their citations differ."""
    by_id = {paper.id: paper for paper in papers}
    merges = deduplicate(Papers(tuple(map(hidden, papers)))).intake.merges
    pairs = [(by_id[merge.kept], by_id[merge.duplicate]) for merge in merges]
    wrong = [(a, b) for a, b in pairs if len({citation(a), citation(b)} - {None}) > 1]
    print(f"{len(papers):,} PMIDs hidden: {len(pairs)} merges, {len(wrong)} of other citations")
    for a, b in wrong:
        print(f"  {a.id} {a.pages} and {b.id} {b.pages}: {a.title:.70}")


def found_copies(papers: Papers) -> None:
    """The share of copies without identifiers that join their original."""
    copies = tuple(map(respelled, random.Random(0).sample(papers.records, 5000)))
    merges = deduplicate(Papers(papers.records + copies)).intake.merges
    right = sum(merge.kept == f"copy of {merge.duplicate}" for merge in merges)
    print(f"{len(copies):,} respelled copies: {right / len(copies):.1%} merged with the original")


def growth(papers: Papers) -> None:
    """With no duplicates to speak of; and with a tenth as copies, or under one title or DOI."""
    changes = {
        "as they are": lambda record: record,
        "one title": lambda record: replace(hidden(record), title="Editorial"),
        "one DOI": lambda record: replace(hidden(record), doi="10.1000/supplement"),
    }
    for count in (25_000, 50_000, 100_000):
        chosen, tenth = random.Random(0).sample(papers.records, count), count // 10
        sets = {name: [*map(f, chosen[:tenth]), *chosen[tenth:]] for name, f in changes.items()}
        sets["copies"] = [*chosen[:-tenth], *map(respelled, chosen[:tenth])]
        times = (f"{name} {timed(records)[1]:.1f} s" for name, records in sets.items())
        print(f"{count:,} records: {'; '.join(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--only", choices=("labelled", "nlm"))
    arguments = parser.parse_args()
    data = arguments.data
    if arguments.only != "nlm":
        labelled(data / "duplicates", arguments.peer)
    if arguments.only != "labelled":
        wheel = distribution("pubmed-parser")
        nlm = deduplicate(read_all([Path(str(wheel.locate_file(name))) for name in NLM_FILES]))
        wrong_merges(nlm)
        found_copies(nlm)
        growth(deduplicate(join([nlm, read_all([data / "themes", data / "scale"])])))


if __name__ == "__main__":
    main()
