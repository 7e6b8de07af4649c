"""The figures of docs/methods/concepts.md.

    python benchmarks/mentions.py DATA PART...

DATA has mentions/ (the NCBI Disease, BC5CDR and BioRED corpora as PubTator text), themes/ and
screening/. The parts are speed, growth, diseases, treatments, negation and senses. Run speed
first or alone, as it counts a start with no word seen before.
"""

import gzip
import json
import time
from collections import Counter
from pathlib import Path

from common import main, read, row

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.pubtator import read_pubtator
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key
from pubthemes.records import Record
from pubthemes.text.document import Documents
from pubthemes.text.stream import read_words

CORPORA = ("ncbi-disease-train", "ncbi-disease-dev", "bc5cdr-train", "bc5cdr-dev", "biored-dev")
REPEATED = ("cystic fibrosis (CF) ", "familial hypertensive ", "no gout, ", "RESULTS: a. ", "[a].")
FINDER = Finder()


def walk(papers):
    """CPU seconds for the sentences, terms and concepts of the papers, in batches."""
    start = time.process_time()
    for first in range(0, len(papers), 250):
        documents = Documents(papers[first : first + 250])
        read_words(documents), FINDER.table(documents)
    return time.process_time() - start


def speed(data, scratch):
    papers = read(data / "themes" / "cancer-therapy.jsonl.gz")
    start = time.process_time()
    built_in()
    row("vocabulary ready, s", time.process_time() - start)
    row("papers a second", round(len(papers) / walk(papers)))


def growth(data, scratch):
    """Linear time gives a ratio of about 10."""
    row("repeated", "4,400 times, s", "44,000 times, s", "ratio")
    walk([Record("1", "Gout")])
    for text in REPEATED:
        few, many = (walk([Record("1", "A title", text * times)]) for times in (4400, 44_000))
        row(text, few, many, many / few)


def spans(path: Path, kind: str):
    """The concept ids at each span: as annotated, and as found."""
    gold, found = {}, {}
    for paper, annotations in read_pubtator(path.read_text("utf-8")).items():
        for each in annotations:
            if each.kind == kind:
                gold.setdefault((paper, each.start, each.end), set()).add(each.id)
    for paper in read(path):
        for mention in FINDER.mentions(paper):
            if mention.kind == kind:
                found.setdefault((paper.id, mention.start, mention.end), set()).add(mention.concept)
    return gold, found


def scores(gold, found):
    """Precision, recall and F1 of exact spans, and the share of those with a right concept."""
    hits = gold.keys() & found.keys()
    in_mesh = [span for span in hits if any(id.startswith("MESH:") for id in gold[span])]
    same = sum(not gold[span].isdisjoint(found[span]) for span in in_mesh) / len(in_mesh)
    f1 = 2 * len(hits) / (len(gold) + len(found))
    return len(hits) / len(found), len(hits) / len(gold), f1, same


def diseases(data, scratch):
    row("corpus", "precision", "recall", "F1", "same MeSH id")
    for corpus in CORPORA:
        row(corpus, *scores(*spans(data / "mentions" / f"{corpus}.pubtator", "disease")))


def treatments(data, scratch):
    """BC5CDR marks every chemical and no procedure, so a narrower comparison follows."""
    gold, found = spans(data / "mentions" / "bc5cdr-dev.pubtator", "treatment")
    row("compared", "annotated", "found", "precision", "recall", "F1", "same MeSH id")
    row("everything", len(gold), len(found), *scores(gold, found))

    chemicals = {
        each.id
        for part in ("train", "dev")
        for annotations in read_pubtator(
            (data / "mentions" / f"bc5cdr-{part}.pubtator").read_text("utf-8")
        ).values()
        for each in annotations
        if each.kind == "treatment"
    }
    shared = {id for id in chemicals if id in built_in()}
    narrow = [{span: ids for span, ids in side.items() if ids & shared} for side in (gold, found)]
    row("concepts that both have", *map(len, narrow), *scores(*narrow))
    for name, extra in (
        ("missed", gold.keys() - found.keys()),
        ("extra", found.keys() - gold.keys()),
    ):
        ids = Counter(min((gold if name == "missed" else found)[span]) for span in extra)
        common = (
            FINDER.concept(id).name if id in built_in() else id for id, _ in ids.most_common(15)
        )
        row(name, len(extra), ", ".join(common))


def negation(data, scratch):
    """How often NLM indexed a paper under a disease that it mentions once, by whether negated."""
    papers, indexed = Counter(), Counter()
    for path in sorted((data / "themes").iterdir()):
        for paper in (paper for paper in read(path) if paper.mesh):
            names = (" ".join(reversed(heading.split(", "))) for heading in paper.mesh)
            headings = {built_in().find(name_key(name)) for name in names}
            mentions = [m for m in FINDER.mentions(paper) if m.kind == "disease"]
            counts = Counter(mention.concept for mention in mentions)
            for m in mentions:
                if counts[m.concept] == 1 and not FINDER.concept(m.concept).general:
                    papers[m.negated] += 1
                    indexed[m.negated] += m.concept in headings
    row("negated", "mentions", "indexed")
    for negated in (False, True):
        row(negated, papers[negated], indexed[negated] / papers[negated])


def senses(data, scratch):
    """In a search for animal models of depression: the papers that are read as on the disease."""
    with gzip.open(
        data / "screening" / "animal-depression.jsonl.gz", "rt", encoding="utf-8"
    ) as file:
        lines = list(map(json.loads, file))
    papers, kept = Counter(), Counter()
    for line in lines:
        paper = Record(line["id"], line.get("title") or "", line.get("abstract") or "")
        if "depression" in (text := paper.text.lower()):
            group = "included" if line["included"] else "excluded"
            group = "on inbreeding" if "inbreeding depression" in text else group
            papers[group] += 1
            kept[group] += any("depression" in m.text.lower() for m in FINDER.mentions(paper))
    row("papers with the word", "number", "read as a disease")
    for group in sorted(papers):
        row(group, papers[group], kept[group])


if __name__ == "__main__":
    main(__doc__, speed, growth, diseases, treatments, negation, senses)
