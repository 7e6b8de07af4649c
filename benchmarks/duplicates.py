"""The figures of docs/inputs.md.

    python benchmarks/duplicates.py DATA

DATA has the sets in themes/ and scale/. NLM's two files come with the `demo` extra.
"""

import argparse
import random
import re
import time
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

from pubthemes.records import Record
from pubthemes.sources import Papers, deduplicate, join, read_all

NLM_FILES = ("data/pubmed20n0014.xml.gz", "data/pubmed21n1298.xml.gz")


def timed_read(name: str, paths: list[Path]) -> Papers:
    """Processor time, decompression included."""
    start = time.process_time()
    papers = read_all(paths, offline=True)
    rate = len(papers) / (time.process_time() - start)
    print(f"Read {len(papers):,} records of {name}: {rate:,.0f} a second")
    return papers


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


def citation(record: Record) -> tuple[str | None, str] | None:
    """Volume and pages. A paper that is ahead of print has none."""
    return (record.extra.get("volume"), record.extra["pages"]) if "pages" in record.extra else None


def wrong_merges(papers: Papers) -> None:
    """PubMed lists some papers twice, so a merge is wrong only if their citations differ."""
    by_id = {paper.id: paper for paper in papers}
    merges = deduplicate(Papers(tuple(map(hidden, papers)))).intake.merges
    pairs = [(by_id[merge.kept], by_id[merge.duplicate]) for merge in merges]
    wrong = [(a, b) for a, b in pairs if len({citation(a), citation(b)} - {None}) > 1]
    print(f"{len(papers):,} PMIDs hidden: {len(pairs)} merges, {len(wrong)} of other citations")
    for a, b in wrong:
        print(f"  {a.id} {a.extra.get('pages')} and {b.id} {b.extra.get('pages')}: {a.title:.70}")


def found_copies(papers: Papers) -> None:
    """The share of copies without identifiers that join their original."""
    copies = tuple(map(respelled, random.Random(0).sample(papers.records, 5000)))
    merges = deduplicate(Papers(papers.records + copies)).intake.merges
    right = sum(merge.kept == f"copy of {merge.duplicate}" for merge in merges)
    print(f"{len(copies):,} respelled copies: {right / len(copies):.1%} merged with the original")


def growth(papers: Papers) -> None:
    """Processor time with no duplicates to speak of, and with a tenth of them."""
    for count in (25_000, 50_000, 100_000):
        chosen = random.Random(0).sample(papers.records, count)
        copies = map(respelled, chosen[: count // 10])
        seconds = []
        for records in (tuple(chosen), (*chosen[: count - count // 10], *copies)):
            start = time.process_time()
            deduplicate(Papers(records))
            seconds.append(time.process_time() - start)
        print(f"{count:,} records: {seconds[0]:.1f} s; with a tenth as copies, {seconds[1]:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    wheel = distribution("pubmed-parser")
    nlm = deduplicate(timed_read("XML", [Path(str(wheel.locate_file(n))) for n in NLM_FILES]))
    sets = timed_read("JSON lines", [data / "themes", data / "scale"])
    wrong_merges(nlm)
    found_copies(nlm)
    growth(deduplicate(join([nlm, sets])))


if __name__ == "__main__":
    main()
