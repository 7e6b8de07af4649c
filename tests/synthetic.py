"""Invented papers on known subjects, for tests that need no real data."""

import random
from dataclasses import replace

from pubthemes.records import Record

SUBJECTS = {
    "Asthma": "asthma, inhaled budesonide, airway inflammation, wheezing, spirometry, "
    "bronchial challenge, eosinophils, peak flow, salbutamol, allergen exposure",
    "Heart Failure": "heart failure, carvedilol, ejection fraction, natriuretic peptide, "
    "echocardiography, ventricular remodelling, diuretics, cardiac output, digoxin, congestion",
    "Glaucoma": "glaucoma, timolol, intraocular pressure, optic nerve, visual field, "
    "aqueous humour, trabeculectomy, retina, latanoprost, corneal thickness",
    "Breast Neoplasms": "breast cancer, tamoxifen, oestrogen receptor, mammography, mastectomy, "
    "sentinel node, trastuzumab, ductal histology, radiotherapy, tumour size",
    "Migraine Disorders": "migraine, sumatriptan, visual aura, headache diary, photophobia, "
    "trigeminal activation, attack frequency, topiramate, cortical spreading, triggers",
    "Tuberculosis": "tuberculosis, rifampicin, sputum culture, isoniazid, mycobacteria, "
    "contact tracing, chest radiograph, granuloma, skin test, cavitation",
}
_PHRASES = {subject: phrases.split(", ") for subject, phrases in SUBJECTS.items()}
_SHARED = (
    "hospital clinic cohort placebo adherence questionnaire registry costs safety dosage women "
    "children smoking nurses telephone interview plasma genotype audit screening"
).split()
_TITLES = ("{1} in {0}", "{1} and {2} in {0}", "{0}: the role of {1}", "Effect of {1} on {0}")
_SENTENCES = (
    "We measured {0} and {1} in the {2}.",
    "The {0} was associated with {1} after {2}.",
    "There was less {0} with {1} than with {2}.",
)


def papers(count, seed=0, subjects=None):
    """`count` papers, spread evenly over the subjects. `label` and `mesh` name the subject."""
    rng, names = random.Random(seed), list(subjects or SUBJECTS)
    return [_paper(f"s{seed}-{n:05}", names[n % len(names)], rng) for n in range(count)]


def _paper(id, subject, rng):
    name, *phrases = _PHRASES[subject]
    title = rng.choice(_TITLES).format(name, *rng.sample(phrases, 2))
    sentences = [
        rng.choice(_SENTENCES).format(*rng.sample([name, *phrases], 2), rng.choice(_SHARED))
        for _ in range(7)
    ]
    return Record(
        id,
        title[0].upper() + title[1:],
        f"We studied {rng.randrange(20, 900)} patients with {name}. {' '.join(sentences)}",
        year=rng.randrange(2005, 2025),
        journal=f"Journal of {rng.choice(['Invented', 'Imagined', 'Fictional'])} Medicine",
        mesh=(subject, "Humans"),
        label=subject,
    )


def dealt(records, rng=None):
    """The same papers with their words dealt out at random."""
    rng = rng or random.Random(0)

    def deal(texts):
        words = [word for text in texts for word in text.split()]
        rng.shuffle(words)
        return [" ".join(words.pop() for _ in text.split()) for text in texts]

    titles, abstracts = deal([r.title for r in records]), deal([r.abstract for r in records])
    return [
        replace(record, title=title, abstract=abstract)
        for record, title, abstract in zip(records, titles, abstracts, strict=True)
    ]
