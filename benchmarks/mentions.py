"""The figures of docs/concepts.md.

    python benchmarks/mentions.py DATA

DATA has mentions/ (the NCBI Disease and BC5CDR corpora as PubTator text) and
diseases/seven-cancers.jsonl.gz, on which the speed is measured.
"""

import argparse
import time
from pathlib import Path

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.pubtator import read_pubtator
from pubthemes.concepts.vocabulary import built_in
from pubthemes.sources import collect

CORPORA = ("ncbi-disease-train", "ncbi-disease-dev", "bc5cdr-train", "bc5cdr-dev")


def speed(path: Path) -> None:
    """Processor time of a first run, with no word seen before."""
    papers = [paper for paper in collect([path], offline=True) if paper.abstract]
    start = time.process_time()
    built_in()
    loaded = time.process_time()
    Finder().table(papers)
    rate = len(papers) / (time.process_time() - loaded)
    print(f"Vocabulary ready in {loaded - start:.2f} s; {rate:,.0f} abstracts a second\n")


def accuracy(path: Path) -> tuple[float, ...]:
    """Precision, recall and F1 of exact spans, and the share of those with a right concept."""
    gold: dict[tuple[str, int, int], set[str]] = {}
    for paper, annotations in read_pubtator(path.read_text("utf-8")).items():
        for each in annotations:
            if each.kind == "disease":
                gold.setdefault((paper, each.start, each.end), set()).add(each.id)
    finder = Finder()
    found: dict[tuple[str, int, int], set[str]] = {}
    for paper in collect([path], offline=True):
        for mention in finder.mentions(paper):
            if mention.kind == "disease":
                found.setdefault((paper.id, mention.start, mention.end), set()).add(mention.concept)
    hits = gold.keys() & found.keys()
    in_mesh = [span for span in hits if any(id.startswith("MESH:") for id in gold[span])]
    same = sum(not gold[span].isdisjoint(found[span]) for span in in_mesh) / len(in_mesh)
    f1 = 2 * len(hits) / (len(gold) + len(found))
    return len(hits) / len(found), len(hits) / len(gold), f1, same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    speed(data / "diseases" / "seven-cancers.jsonl.gz")
    print("| Corpus | Precision | Recall | F1 | Same MeSH id |\n|---|---|---|---|---|")
    for corpus in CORPORA:
        figures = accuracy(data / "mentions" / f"{corpus}.pubtator")
        print(f"| {corpus} | {' | '.join(f'{figure:.3f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
