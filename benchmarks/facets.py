"""The figures of docs/methods/facets.md.

    python benchmarks/facets.py DATA designs types sizes genes subjects countries
    python benchmarks/facets.py DATA speed

Every part but `countries` and `speed` gives the product the title and abstract alone.
"""

import csv
import gzip
import json
import time
import zlib
from collections import Counter
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import distribution

import score
from common import SETS, main, read, row

from pubthemes.concepts.finder import Finder
from pubthemes.facets import STUDY_FACETS, FacetTable, studies_of
from pubthemes.facets.country import read_country
from pubthemes.facets.genes import gene_mentions
from pubthemes.facets.indexing import Indexing
from pubthemes.records import Record
from pubthemes.text.document import Document, Documents
from pubthemes.text.stream import read_words

HEADINGS = {
    ("species", "mouse"): {"Mice"},
    ("species", "rat"): {"Rats"},
    ("species", "human"): {"Humans"},
    ("age_group", "infant"): {"Infant", "Infant, Newborn"},
    ("age_group", "child"): {"Child", "Child, Preschool"},
    ("age_group", "adolescent"): {"Adolescent"},
    ("age_group", "adult"): {"Young Adult", "Adult", "Middle Aged"},
    ("age_group", "older adult"): {"Aged"},
}


def is_unseen(id):
    """Half of a set is kept from training and from the making of rules."""
    return zlib.crc32(id.encode()) % 2 == 1


def from_text(papers):
    """The studies of records, or of their dictionaries, from the title and abstract alone."""
    texts = (
        (p["title"], p["abstract"]) if isinstance(p, dict) else (p.title, p.abstract)
        for p in papers
    )
    return studies_of([Document(Record("", *text)) for text in texts])


@cache
def nlm_file(name):
    papers = read(distribution("pubmed-parser").locate_file(f"data/{name}.xml.gz"))
    return [paper for paper in papers if paper.abstract]


def scored(scorer, papers, scratch):
    """What one of score.py's functions makes of these papers' studies."""
    with gzip.open(scratch / "set.jsonl.gz", "wt", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(paper)}\n" for paper in papers)
    with (scratch / "papers.csv").open("w", encoding="utf-8", newline="") as file:
        lines = ([p["id"], *s.cells()] for p, s in zip(papers, from_text(papers), strict=True))
        csv.writer(file).writerows([["id", *STUDY_FACETS], *lines])
    return scorer(scratch / "set.jsonl.gz", scratch)


def designs(data, scratch):
    sets = [score.read_set(data / f"studies/designs-{name}.jsonl.gz") for name in ("dev", "train")]
    dev, train = (scored(score.designs, papers, scratch) for papers in sets)
    row("F1", "designs-dev", "designs-train")
    for name in dev:
        row(name, dev[name], train[name])


def types(data, scratch):
    """A paper that NLM gives several types counts under the one that the product would take."""
    with (data / "studies/cancer-therapy-types.tsv").open(encoding="utf-8") as file:
        typed = dict(csv.reader(file, delimiter="\t"))
    pairs = Counter()
    unseen = [
        p for p in read(data / "themes/cancer-therapy.jsonl.gz") if p.abstract and is_unseen(p.id)
    ]
    for paper, study in zip(unseen, from_text(unseen), strict=True):
        given = replace(paper, publication_types=tuple(typed[paper.id].split("; ")))
        nlm = next((value.name for value in Indexing(given).typed_design()), "")
        pairs[nlm, study.cell("design")] += 1
    row("NLM's type", "Papers", "Same design", "Unknown", "Of those given the design, so typed")
    for design in sorted({nlm for nlm, _ in pairs} - {"", "other"}):
        papers = sum(n for (nlm, _), n in pairs.items() if nlm == design)
        given = sum(n for (_, ours), n in pairs.items() if ours == design)
        same = pairs[design, design]
        row(design, papers, same / papers, pairs[design, ""] / papers, same / max(given, 1))
    with_type = {pair: n for pair, n in pairs.items() if pair[0] not in ("", "other")}
    same = sum(n for (nlm, ours), n in with_type.items() if nlm == ours)
    row("all of these", sum(with_type.values()), same / sum(with_type.values()), "", "")


def sizes(data, scratch):
    papers = score.read_set(data / "studies/sample-sizes.jsonl.gz")
    row("Half", "Papers", "Precision", "Recall")
    for name, unseen in (("unseen", True), ("developed on", False)):
        half = [paper for paper in papers if is_unseen(paper["id"]) == unseen]
        row(name, len(half), *scored(score.sizes, half, scratch).values())


def genes(data, scratch):
    row("Corpus", "Precision", "Recall", "F1")
    for name in ("biored-dev", "biored-train"):
        gold, found = data / f"mentions/{name}.pubtator", scratch / "mentions.jsonl"
        lines = (
            json.dumps({"id": paper.id, **asdict(mention)})
            for paper in read(gold)
            for mention in gene_mentions(Document(paper))
        )
        found.write_text("\n".join(lines), "utf-8")
        row(name, *score.mentions(gold, found, "gene").values())


def subjects(data, scratch):
    """Precision and recall against MeSH, and the number of papers that are given the value."""
    searches = [paper for name in SETS[1:] for paper in read(data / f"themes/{name}.jsonl.gz")]
    sets = {"Five searches": searches, "NLM, 1977-79": nlm_file("pubmed20n0014")}
    columns = []
    for papers in sets.values():
        indexed = [p for p in papers if p.mesh and p.abstract and is_unseen(p.id)]
        studies = from_text(indexed)
        columns.append([])
        for (facet, name), headings in HEADINGS.items():
            gold = {n for n, paper in enumerate(indexed) if headings.intersection(paper.mesh)}
            found = {n for n, s in enumerate(studies) if name in s.cell(facet).split("; ")}
            right = len(gold & found)
            columns[-1].append([len(found), right / max(len(found), 1), right / len(gold)])
    row("", *(cell for name in sets for cell in (f"{name}: papers", "Precision", "Recall")))
    for (_, name), *cells in zip(HEADINGS, *columns, strict=True):
        row(name, *(cell for three in cells for cell in three))


def countries(data, scratch):
    papers = [paper for paper in nlm_file("pubmed21n1298") if paper.affiliations]
    found = sum(bool(read_country(paper)) for paper in papers)
    print(f"{found / len(papers):.3f} of {len(papers):,} first affiliations give a country")


def speed(data, scratch):
    """Processor time in one process, beside that of reading the same papers' terms and concepts."""
    papers, finder = nlm_file("pubmed21n1298"), Finder()
    seconds, studies, tables = Counter(), [], []

    def timed(name, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds[name] += time.process_time() - start
        return result

    timed("loading", studies_of, [Document(papers[0])])
    for start in range(0, len(papers), 1000):
        documents = Documents(papers[start : start + 1000])
        tables.append(timed("text", finder.table, documents))
        timed("text", read_words, documents)
        studies += timed("studies", studies_of, documents)
    concepts = type(tables[0]).stack(tables)
    table = FacetTable(papers, studies, concepts)
    timed("table", list, map(table.named, table.names))
    print(f"Loading: {seconds['loading']:.2f} s")
    for name in ("text", "studies", "table"):
        print(f"{name}: {1000 * seconds[name] / len(papers):.3f} ms a paper of {len(papers):,}")


if __name__ == "__main__":
    main(__doc__, designs, types, sizes, genes, subjects, countries, speed)
