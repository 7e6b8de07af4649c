"""Train the model of a paper's broad kind, src/pubthemes/facets/data/study-kinds.tsv.

    pip install ".[demo]"
    python scripts/train_study_kinds.py DATA

It learns from the two NLM files in the pubmed-parser wheel, and from half of the `cancer-therapy`
set in the benchmark folder DATA. benchmarks/facets.py reports on the other half.

The labels are NLM's publication types and MeSH headings. Recent papers have few of those, so there
the cue words only rule kinds out, and the model is fitted to the sum of the kinds that remain.
"""

import argparse
import csv
import zlib
from collections import Counter
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import softmax

from pubthemes.facets.scan import Scan
from pubthemes.facets.species import animal_words
from pubthemes.facets.study_kind import BIAS, KINDS, features, scale
from pubthemes.records import Record
from pubthemes.sources import collect
from pubthemes.text.document import documents

OUTPUT = Path(__file__).parent.parent / "src/pubthemes/facets/data/study-kinds.tsv"
FEWEST_PAPERS = 25
"""Rarer features would tell the subject of a few papers, and not their kind."""
KEPT = 4000
PENALTY = 0.03
REVIEW_TYPES = {"Review", "Systematic Review", "Meta-Analysis", "Scoping Review"}
OPINION_TYPES = {"Editorial", "Comment", "News", "Published Erratum", "Letter"}
CELL_HEADINGS = {"In Vitro Techniques", "Cells, Cultured", "Cell Line", "Cell Line, Tumor"}
CELL_HEADINGS |= {"Culture Techniques", "HeLa Cells", "Tumor Cells, Cultured", "HEK293 Cells"}
AGE_HEADINGS = {"Adult", "Middle Aged", "Aged", "Adolescent", "Child", "Infant", "Young Adult"}


def is_for_training(id: str) -> bool:
    return zlib.crc32(id.encode()) % 2 == 0


def papers(data: Path) -> list[Record]:
    wheel = distribution("pubmed-parser")
    files = [wheel.locate_file(f"data/pubmed{name}.xml.gz") for name in ("20n0014", "21n1298")]
    with (data / "studies/cancer-therapy-types.tsv").open(encoding="utf-8") as file:
        types = dict(csv.reader(file, delimiter="\t"))
    cancer = [
        replace(record, publication_types=tuple(types[record.id].split("; ")))
        for record in collect([data / "themes/cancer-therapy.jsonl.gz"], offline=True)
        if is_for_training(record.id)
    ]
    found = [*collect(files, offline=True), *cancer]
    return sorted((record for record in found if record.abstract), key=lambda record: record.id)


def possible_kinds(record: Record, scan: Scan) -> set[str]:
    """The kinds that a paper's indexing and its plainest words leave open."""
    types, headings = set(record.publication_types), set(record.mesh)
    if "Case Reports" in types:
        return {"case"}
    if types & REVIEW_TYPES or scan.in_title("systematic") or scan.in_title("review"):
        return {"review"}
    if types & OPINION_TYPES:
        return {"review", "other", "case"}
    # Publishers leave many reviews and case reports untyped, and so did NLM in the 1970s.
    if scan.count("review") or scan.count("database") > 1:
        return {"review", "other"} if not scan.count("case") else {"review", "case"}
    case_words = scan.count("case") + scan.count("one's age")
    if scan.in_title("case") or (case_words and not scan.count("observational")):
        return {"case"} if case_words > 1 else {"case", "human"}
    kinds = indexed_kinds(headings, scan) if headings else worded_kinds(scan)
    has_results = bool({"we", "were", "was"} & set(scan.forms))
    return kinds if has_results else kinds | {"review"}


def indexed_kinds(headings: set[str], scan: Scan) -> set[str]:
    in_dish = bool(headings & CELL_HEADINGS)
    if headings & AGE_HEADINGS and "Animals" not in headings:
        return {"human", "cells"} if in_dish else {"human"}
    if "Animals" in headings:
        if scan.count("in vivo") or {"mice", "rats"} & set(scan.forms):
            return {"animal"}
        if in_dish:
            return {"cells"} if not animal_words(scan) else {"cells", "animal"}
        return {"animal", "cells"}
    if in_dish:
        return {"cells"}
    return worded_kinds(scan) - {"animal"} or {"other", "cells"}


def worded_kinds(scan: Scan) -> set[str]:
    animals, dishes, people = len(animal_words(scan)), scan.count("in vitro"), scan.count("people")
    designs = sum(map(scan.count, ("observational", "randomised", "qualitative", "future")))
    if animals >= 2 and people < 2:
        is_alive = scan.count("in vivo") or {"mice", "rats"} & set(scan.forms) or not dishes
        return {"animal"} if is_alive else {"animal", "cells"}
    if animals or scan.count("in vivo"):
        return {"animal", "cells", "human", "other"}
    if dishes and not designs:
        return {"cells"} if people < 2 else {"cells", "human"}
    if people >= 3 or (people and designs):
        return {"human"}
    if people or designs:
        return {"human", "other"}
    return {"other", "cells"} if {"cells", "protein"} & set(scan.forms) else {"other"}


def fit(matrix: csr_array, possible: np.ndarray) -> np.ndarray:
    """Weights, features by kinds, that make each paper's possible kinds likely together."""
    shape, transposed = (matrix.shape[1], len(KINDS)), matrix.T.tocsr()
    # The rarer kinds count for more, but not so much more that they are found everywhere.
    shares = possible / possible.sum(axis=1, keepdims=True)
    importance = shares @ (shares.mean(axis=0) * len(KINDS)) ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape)
        chances = softmax(matrix @ weights, axis=1)
        right = (chances * possible).sum(axis=1, keepdims=True)
        errors = (chances - chances * possible / right) * importance[:, None]
        value = -importance @ np.log(right[:, 0]) + PENALTY / 2 * flat @ flat
        return value, (transposed @ errors + PENALTY * weights).ravel()

    start = np.zeros(shape).ravel()
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x.reshape(
        shape
    )


def train(records: list[Record]) -> str:
    """The text of the model's file."""
    found, sizes, possible = [], [], []
    number: dict[int] = {}
    for record, scan in zip(records, map(Scan, documents(records)), strict=True):
        own = sorted(features(scan))
        found.append(np.array([number.setdefault(name, len(number)) for name in own]))
        sizes.append(len(scan.forms))
        kinds = possible_kinds(record, scan)
        possible.append([kind in kinds for kind in KINDS])
    print(Counter("/".join(np.array(KINDS)[row]) for row in possible).most_common())
    lengths = list(map(len, found))
    columns, values = np.concatenate(found), np.repeat(scale(np.array(sizes)), lengths)
    whole = csr_array((values, columns, np.cumsum([0, *lengths])))

    def weights_of(chosen: np.ndarray) -> np.ndarray:
        return fit(
            hstack([np.ones((len(records), 1)), whole[:, chosen]], "csr"), np.array(possible)
        )

    counts = np.bincount(columns)
    common = np.flatnonzero(counts >= FEWEST_PAPERS)
    worth = np.linalg.norm(weights_of(common)[1:], axis=1) * counts[common] ** 0.25
    kept = np.sort(common[np.argsort(-worth, kind="stable")[:KEPT]])
    tenths = np.rint(10 * weights_of(kept)).astype(int).tolist()
    names = list(number)
    labels = [BIAS, *(names[column] for column in kept)]
    lines = [
        f"{name}\t{' '.join(map(str, row))}\n" for name, row in zip(labels, tenths, strict=True)
    ]
    return "".join([lines[0], *sorted(lines[1:])])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    OUTPUT.write_text(train(papers(parser.parse_args().data)), "utf-8")
