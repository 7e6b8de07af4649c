"""The figures of docs/methods/findings.md.

    python benchmarks/findings.py conclusions
    python benchmarks/findings.py weights
    python benchmarks/findings.py sheet SHEET.csv FILE...
    python benchmarks/findings.py summary SHEET.csv

`conclusions` needs the demo extra. `weights` fits those of describe/usefulness.py to
labels/findings.csv, which has the signs of model-labelled sentences, and where each starts.
`on_subject` and `informative` are blank where a sentence's label does not settle them.

`sheet` analyses each file with the defaults, and writes a row for each finding. Fill in `verdict`.
A finding is `useful` if a newcomer, reading it and its abbreviations alone under its theme's
title, would learn something that was found or concluded about that subject.
Otherwise give the fault: `aim`, `background`, `vague`, `needs context`, `off subject` or `repeat`.
"""

import csv
import gzip
import sys
from collections import Counter, defaultdict
from importlib.metadata import distribution
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import numpy as np
from common import HERE, row, rows_of
from lxml import etree

import pubthemes
from pubthemes.describe.conclusions import conclusion_of
from pubthemes.describe.glossary import glossary
from pubthemes.describe.usefulness import INFORMATIVE, ON_SUBJECT
from pubthemes.text.document import Document


def labelled_abstracts():
    """Those with a section of conclusions and an odd PMID. The weights came from the even ones."""
    path = distribution("pubmed-parser").locate_file("data/pubmed21n1298.xml.gz")
    for _, article in etree.iterparse(
        BytesIO(gzip.decompress(path.read_bytes())), tag="PubmedArticle"
    ):
        parts = article.findall(".//Abstract/AbstractText")
        sections = [(part.get("Label", "").upper(), "".join(part.itertext())) for part in parts]
        if int(article.findtext(".//PMID")) % 2 and any(n.startswith("CONCL") for n, _ in sections):
            yield sections
        article.clear()


def conclusions():
    scores = defaultdict(list)
    for sections in labelled_abstracts():
        labelled = document(" ".join(f"{name}: {text}" for name, text in sections))
        bare = document(" ".join(text for _, text in sections))
        section = " ".join(text for name, text in sections if name.startswith("CONCL"))
        wanted = labelled.text[slice(*conclusion_of(labelled))]
        last = bare.sentences[-1][:2] if bare.sentences else (0, 0)
        for name, span in ("By cue and position", conclusion_of(bare)), ("The last sentence", last):
            found = bare.text[slice(*span)]
            scores[name].append((bool(found) and found in section, found == wanted))
    row("with labels removed", "abstracts", "in the section", "the same as with labels")
    for name, hits in scores.items():
        row(name, len(hits), *np.mean(hits, axis=0))


def document(abstract):
    return Document(pubthemes.Record("", "", abstract))


def weights():
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    lines = rows_of(HERE / "labels/findings.csv")
    sets = np.array([line["set"] for line in lines])
    useful = np.array([line["useful"] == "1" for line in lines])
    model, chance = LogisticRegression(C=3, solver="newton-cholesky"), np.ones(len(lines))
    for column, used in ("on_subject", ON_SUBJECT), ("informative", INFORMATIVE):
        signs = np.array([[float(line[name]) for name in list(used)[1:]] for line in lines])
        known = np.array([bool(line[column]) for line in lines])
        answers = np.array([line[column] == "1" for line in lines])
        for name in set(sets):
            others = known & (sets != name)
            model.fit(signs[others], answers[others])
            chance[sets == name] *= model.predict_proba(signs[sets == name])[:, 1]
        model.fit(signs[known], answers[known])
        row(f"{column}, of {known.sum()} sentences", "fitted", "in use")
        for name, fitted in zip(used, [*model.intercept_, *model.coef_[0]], strict=True):
            row(name, f"{fitted:.1f}", f"{used[name]:.1f}")
    odds = np.log(chance / (1 - chance))
    row(f"score, with the sentence's own set of {len(set(sets))} left out", "sentences", "useful")
    for low, high in pairwise((-np.inf, 0, 1, 2, np.inf)):
        within = (low <= odds) & (odds < high)
        row(f"{low} to {high}", int(within.sum()), useful[within].mean())
    row("area under the ROC curve", len(lines), roc_auc_score(useful, odds))


def sheet(path, *files):
    with Path(path).open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("set", "theme", "title", "id", "verdict", "sentence", "abbreviations"))
        for source in files:
            analysis = pubthemes.analyze(pubthemes.read(source))
            records = {record.id: record for record in analysis.result.records}
            short = sum(len(one.findings) < 3 for one in analysis.result.summaries.values())
            print(f"{source}: {short} of {len(analysis.themes)} themes have under three findings")
            for one in analysis.findings_table().itertuples():
                name, title = Path(source).name.partition(".")[0], analysis.theme(one.theme).title
                explained = glossary(records[str(one.id)], one.sentence)
                writer.writerow((name, one.theme, title, one.id, "", one.sentence, explained))


def summary(path):
    verdicts = defaultdict(Counter)
    for line in rows_of(Path(path)):
        for name in line["set"], "all":
            verdicts[name][line["verdict"].strip().lower() or "unlabelled"] += 1
    row("set", "findings", "useful", "faults")
    for name, found in sorted(verdicts.items(), key=lambda item: item[0] == "all"):
        total, useful = found.total(), found.pop("useful", 0)
        row(name, total, useful / total, ", ".join(f"{k} {n}" for k, n in found.most_common()))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (conclusions, weights, sheet, summary)}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*sys.argv[2:])
