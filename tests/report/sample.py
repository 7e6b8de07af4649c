"""A small result whose every fact is known, with no fitting involved."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.table import ConceptTable
from pubthemes.describe.findings import Finding
from pubthemes.describe.queries import Query
from pubthemes.describe.reading import Reading
from pubthemes.describe.summary import Summary
from pubthemes.diseases.types import DiseaseCluster, DiseaseClusters
from pubthemes.facets import Study, Value
from pubthemes.intake import Intake, Merge
from pubthemes.records import Record, Source
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.themes.types import Group, Placement, SubjectTerm, Subtheme, Theme

# Title, group, subject terms, disease, and papers in each of the years 2010 to 2019.
SUBJECTS = {
    "T1": ("Heart failure", "G1", ("ejection fraction", "β-blocker"), "Heart failure", [6] * 10),
    "T2": ("Ablation", "G1", ("catheter", "ablation"), "Atrial fibrillation", range(1, 11)),
    "T3": ("Eye drops", "G2", ("timolol", "eye drop"), "Glaucoma", range(10, 0, -1)),
    "T4": ("Laser surgery", "G2", ("laser", "trabeculoplasty"), "Glaucoma", [2] * 10),
    "": ("Miscellany", "", ("history", "ethics"), "", [1] * 10),
}
HOSTILE = '=1+1 </script><img src=x onerror=alert(1)> "q" & $\\frac$ <!--'
_CLUSTERS = {"Heart failure": "D1", "Glaucoma": "D2", "Atrial fibrillation": "D3"}


def sample():
    """200 papers, P000 to P199, theme by theme. Within a theme the last is the most typical."""
    facts = [
        (theme, 2010 + offset)
        for theme, subject in SUBJECTS.items()
        for offset, count in enumerate(subject[4])
        for _ in range(count)
    ]
    records = tuple(_record(row, theme, year) for row, (theme, year) in enumerate(facts))
    themes = [theme for theme, _ in facts]
    diseases = [SUBJECTS[theme][3] for theme in themes]
    mentions = [[disease] if disease else [] for disease in diseases]
    centres = dict(zip(SUBJECTS, [(0, 0), (4, 0), (0, 3), (4, 3), (8, 2)], strict=True))
    scatter = np.random.default_rng(0).uniform(size=(len(facts), 2))
    return Result(
        records=records,
        intake=Intake(
            (Source("pubmed.nbib", "medline", 150), Source("embase.ris", "ris", 52)),
            (Merge("P000", "x", "embase.ris", "doi"), Merge("P001", "y", "embase.ris", "doi")),
        ),
        settings=Settings(),
        date="2024-03-01",
        concepts=ConceptTable.tally(mentions, mentions, lambda id: Concept(id, id, ("disease",))),
        themes=tuple(_theme(id, themes) for id in SUBJECTS if id),
        groups=(Group("G1", "Cardiology"), Group("G2", "Ophthalmology")),
        placements=tuple(
            Placement(theme, 0.95, "core", ("T4",), SUBJECTS[theme][2], row, _subtheme(row))
            if theme
            else Placement()
            for row, theme in enumerate(themes)
        ),
        layout=(np.array([centres[theme] for theme in themes]) + 2 * scatter) / 10,
        diseases=_clusters(diseases),
        not_english=("P058",),
        studies=tuple(_study(row, theme) for row, theme in enumerate(themes)),
        conclusions=np.array([(r.text.index("Malmö. ") + 7, len(r.text)) for r in records]),
        neighbours=(np.arange(200)[:, None] + [1, 2, 3, 4, 5]) % 200,
        overview="Hearts and eyes",
        summaries={
            "T1": Summary(
                (Finding("P003", "Heart failure was common."),),
                (Reading("P056", "a recent review"),),
                Query('"ejection fraction"[tiab]', 1.0, 0.9, ""),
            )
        },
    )


def _subtheme(row):
    return "T1.1" if row < 40 else "T1.2" if row < 60 else ""


def _study(row, theme):
    """One paper in four is a review, and the rest of T1 are trials. T3 is on rabbits."""
    species = (Value("rabbit", "mesh", "Rabbits"),) if theme == "T3" else ()
    if row % 4 == 0:
        return Study((Value("review", "types", "Review"),), species)
    if theme != "T1":
        return Study(species=species)
    size = Value(str(100 + row), "text", f"{100 + row} patients")
    return Study((Value("randomised trial", "text", "were randomised"),), sample_size=(size,))


def _record(row, theme, year):
    title, _, (first, second), disease, _ = SUBJECTS[theme]
    return Record(
        id=f"P{row:03}",
        title=f"{title}, study {row}",
        abstract=f"We measured {first} after {second}s in Malmö. {disease} was common.",
        year=year,
        journal=f"Journal of {title}",
        mesh=("Humans", title),
        pmid=str(1000 + row) if row % 2 else "",
        doi=f"10.1000/a<{row}>#" if row % 2 else "",
        authors=("Doe, J",),
        publication_types=("Review",) if row % 4 == 0 else ("Journal Article",),
        retracted=row == 59,
        decision="include" if row < 8 else "exclude" if row < 10 else "",
        extra={"arm": "B" if row % 3 == 2 else "A"},
    )


def _theme(id, themes):
    title, group, terms, _, _ = SUBJECTS[id]
    weighted = tuple(SubjectTerm(term, term, 50 - 9 * rank) for rank, term in enumerate(terms))
    theme = Theme(id, title, themes.count(id), group, weighted, f"P{themes.index(id):03}", 0.8)
    parts = (Subtheme("T1.1", "Drugs", 40), Subtheme("T1.2", "Devices", 20)) if id == "T1" else ()
    word, reason = ("weak", "Its papers share little.") if id == "T4" else ("strong", "It recurs.")
    return replace(theme, subthemes=parts, soundness=word, soundness_reason=reason)


def _clusters(diseases):
    sizes = Counter(diseases)
    return DiseaseClusters(
        clusters=tuple(
            DiseaseCluster(id, name, sizes[name], (name,)) for name, id in _CLUSTERS.items()
        ),
        labels=tuple(_CLUSTERS.get(disease, "") for disease in diseases),
        model=None,
    )


def with_theme(result, id, **changes):
    """The result with some fields of one theme changed."""
    themes = (replace(theme, **changes) if theme.id == id else theme for theme in result.themes)
    return replace(result, themes=tuple(themes))


def with_records(result, **changes):
    """The result with the same fields changed in every record."""
    records = tuple(replace(record, **changes) for record in result.records)
    rewritten = {"title", "abstract"} & changes.keys()
    return replace(result, records=records, conclusions=None if rewritten else result.conclusions)


def hostile():
    """Markup, quotes and a formula wherever text can come from a user."""
    result = with_records(
        sample(),
        title=HOSTILE,
        abstract=f"@x catheter {HOSTILE}\nER  - \nTY  - JOUR",
        journal=f"+{HOSTILE}",
        authors=(f"-{HOSTILE}",),
        mesh=(HOSTILE,),
        publication_types=(HOSTILE,),
        pmid="javascript:alert(1)",
        doi="javascript:alert(1)",
    )
    terms = (SubjectTerm(HOSTILE, HOSTILE, 9.0),)
    return replace(
        with_theme(result, "T1", title=HOSTILE, terms=terms),
        groups=(Group("G1", HOSTILE), Group("G2", "\x01")),
        intake=Intake((Source(HOSTILE, "ris", 200),)),
        notes=(HOSTILE,),
        overview=HOSTILE,
        summaries={"T1": Summary((Finding("P003", HOSTILE),), (), Query(HOSTILE, 1.0, 1.0, ""))},
    )
