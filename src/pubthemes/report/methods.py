"""The paragraph that a manuscript needs, with its settings and references."""

from dataclasses import asdict, dataclass

from pubthemes.export.outline import Outline
from pubthemes.export.run import counted
from pubthemes.measures.trends import FALSE_DISCOVERY_RATE
from pubthemes.report.account import Account, long_date
from pubthemes.result import Result

_THEME_PAPER = (
    "Kim S, Yeganova L, Wilbur WJ. Summarizing topical contents from PubMed documents using a "
    "thematic analysis. In: Proceedings of the 2015 Conference on Empirical Methods in Natural "
    "Language Processing (EMNLP). 2015."
)
_DISEASE_PAPER = (
    "Shah S, Luo X. Comparison of deep learning based concept representations for biomedical "
    "document clustering. In: IEEE EMBS International Conference on Biomedical & Health "
    "Informatics (BHI). 2018."
)
_SCHEMES = {
    "ontology": "the concepts, their broader concepts and the words of each paper",
    "tfidf": "TF-IDF weights of the concepts",
    "word": "TF-IDF weights of the concepts and their associations in word-based skip-gram vectors",
    "term": "TF-IDF weights of the concepts and their associations in term-based skip-gram vectors",
}

Rows = list[tuple[str, str]]


@dataclass(frozen=True)
class Methods:
    """A paragraph, the references that its numbers in brackets point to, and tables of facts."""

    paragraph: str
    references: tuple[str, ...]
    records: Rows
    settings: Rows
    history: Rows


def methods(result: Result, shown: Outline, told: Account) -> Methods:
    """Describe only the stages that ran."""
    sentences, references = _records(result, told), []
    if result.themes:
        references.append(_THEME_PAPER)
        sentences += _themes(result, shown, told)
    if result.diseases:
        references.append(_DISEASE_PAPER)
        settings = result.settings
        sentences.append(
            f"Mentions of {' and '.join(f'{kind}s' for kind in settings.kinds)} were normalised "
            "to concepts, and the papers were divided into "
            f"{counted(len(result.diseases.clusters), 'disease cluster')} by k-means on "
            f"{_SCHEMES[settings.scheme]}, after Shah and Luo [{len(references)}]."
        )
    if result.updates:
        last = result.updates[-1]
        added = counted(sum(len(update.added) for update in result.updates), "paper")
        sentences.append(
            f"These counts include {added} added in {counted(len(result.updates), 'update')}, "
            f"most recently on {long_date(last.date)}; earlier papers kept their themes."
        )
    if result.edits:
        sentences.append(f"The themes were then revised in {counted(len(result.edits), 'edit')}.")
    chosen = [
        (name.replace("_", " "), ", ".join(value) if isinstance(value, tuple) else str(value))
        for name, value in asdict(result.settings).items()
        if value is not None
    ]
    history = [(long_date(change.date), change.description) for change in result.history]
    return Methods(" ".join(sentences), tuple(references), _counts(result, told), chosen, history)


def _counts(result: Result, told: Account) -> Rows:
    rows = [(f"Found in {source.name}", source.records) for source in result.intake.sources]
    rows += [("Duplicates removed", told.duplicates), ("Analysed", told.analysed)]
    rows += [(f"Analysed, but {words}", count) for _, count, words in told.flags if count]
    return [(name, f"{count:,}") for name, count in rows]


def _records(result: Result, told: Account) -> list[str]:
    sentences = []
    if search := result.intake.search:
        sentences.append(f"PubMed was searched for: {search.query}.")
    if told.duplicates:
        sentences.append(
            f"Of {counted(told.found, 'record')}, {counted(told.duplicates, 'duplicate')} "
            f"{'was' if told.duplicates == 1 else 'were'} removed."
        )
    sentences.append(
        f"The titles and abstracts of {counted(told.analysed, 'paper')} were analysed on "
        f"{long_date(result.date)} with pubthemes {result.versions['pubthemes']} "
        f"(random seed {result.settings.seed})."
    )
    return sentences


def _themes(result: Result, shown: Outline, told: Account) -> list[str]:
    settings = result.settings
    runs = f"{settings.runs} runs, {settings.subject_terms} subject terms per theme"
    if settings.method == "pav-em":
        how = (
            f"Themes were found by the PAV-EM algorithm of Kim et al. [1] ({runs}), which keeps "
            f"the papers whose confidence of membership is above {settings.probability:g}."
        )
    else:
        how = (
            "Themes were found by the expectation-maximisation thematic clustering of Kim et "
            f"al. [1] ({runs}). The runs were combined by average-linkage clustering of how often "
            "papers shared a theme, together with their similarity in a latent semantic space "
            f"(detail {settings.detail:g})."
        )
    if told.analysed > settings.sample and not result.updates:
        how += (
            f" They were first found in a random sample of {settings.sample:,} papers, and all "
            "papers were then placed."
        )
        if settings.method == "consensus":
            how += " The large themes and the unplaced papers were searched again."
    sentences = [
        how,
        f"This gave {counted(len(shown.themes), 'theme')} in "
        f"{counted(len(shown.groups), 'group')}, holding {counted(told.placed, 'paper')} "
        f"({told.placed / told.analysed:.1%}).",
        "Titles were made from phrases in each theme's papers. Confidence of membership was "
        "calibrated by isotonic regression on the method's own repeated assignments.",
    ]
    if told.hidden:
        sentences.append(f"Themes holding {counted(told.hidden, 'further paper')} were set aside.")
    if trends := shown.trends:
        sentences.append(
            f"Each theme's share of the papers of {trends.first} to {trends.last} was tested for "
            "a trend by the Cochran-Armitage test, allowing for overdispersion, at a "
            f"Benjamini-Hochberg false discovery rate of {FALSE_DISCOVERY_RATE:.0%}."
        )
    return sentences
