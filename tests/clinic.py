"""Invented papers about real diseases, and small files of vectors for them."""

import random

from pubthemes.concepts.finder import Finder
from pubthemes.intake import Intake
from pubthemes.pipeline.diseases import analyze_diseases
from pubthemes.records import Record
from pubthemes.settings import Settings

# Each label's ways of writing its disease, and the words of its field.
SUBJECTS = {
    "breast": (
        ["breast cancer", "breast tumors", "triple-negative breast cancer"],
        "mammography estrogen ductal nipple BRCA1 axillary HER2 menopause lobular sentinel",
    ),
    "diabetes": (
        ["type 2 diabetes", "diabetes mellitus type 2"],
        "glucose islet HbA1c pancreas fasting carbohydrate glycemic meal waist podiatry",
    ),
    "asthma": (
        ["asthma", "bronchial asthma"],
        "airway eosinophil spirometry pollen inhaler sputum mite expiratory bronchi nasal",
    ),
}
COMMON = "cohort hospital adults registry samples levels marker clinic women score visit"


def paper(id, disease, words, rng, label="", more=""):
    def some(count):
        return ", ".join(rng.choices(words, k=count) + rng.choices(COMMON.split(), k=3))

    abstract = f"We examined {disease} by {some(5)}. In {disease} we saw {some(5)}. {more}"
    return Record(id, f"{rng.choice(words)} in {disease}", abstract.strip(), label=label)


def papers(each=40, seed=0):
    """`each` papers per disease. Across diseases, half have nausea and aspirin, half do not."""
    rng = random.Random(seed)
    asides = ["Some had nausea after aspirin.", "Some had fever after warfarin."]
    return [
        paper(
            f"{label}{n:03}", names[n % len(names)], words.split(), rng, label, rng.choice(asides)
        )
        for label, (names, words) in SUBJECTS.items()
        for n in range(each)
    ]


def cluster(records, **settings):
    """The clusters, and the name of each paper's by its id."""
    options = {key: settings.pop(key) for key in ("vectors", "progress") if key in settings}
    result = analyze_diseases(records, Intake(), Settings(**settings), finder=Finder(), **options)
    names = {"": ""} | {one.id: one.name for one in result.diseases.clusters}
    found = zip(result.records, result.diseases.labels, strict=True)
    return result.diseases, {record.id: names[label] for record, label in found}


def term_vectors(path):
    """A file in which the ways of writing one disease lie close together."""
    lines = [
        f"{name.replace(' ', '_').replace('-', '_')} "
        + " ".join(str(float(axis == own)) for axis in range(3))
        + f" {0.2 * n}"
        for own, (names, _) in enumerate(SUBJECTS.values())
        for n, name in enumerate(names)
    ]
    path.write_text("\n".join([f"{len(lines)} 4", *lines, ""]))
    return path
