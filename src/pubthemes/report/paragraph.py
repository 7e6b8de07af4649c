"""The methods paragraph: what was done at first, what was done since, and what there now is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pubthemes import screening
from pubthemes.export.outline import Outline
from pubthemes.export.run import counted, counts
from pubthemes.export.trends import TREND_RULE, trend_note
from pubthemes.report.account import Account, long_date
from pubthemes.result import Result
from pubthemes.themes.finders import finder_for

THEME_PAPER = (
    "Kim S, Yeganova L, Wilbur WJ. Summarizing topical contents from PubMed documents using a "
    "thematic analysis. In: Proceedings of the 2015 Conference on Empirical Methods in Natural "
    "Language Processing (EMNLP). 2015."
)
DISEASE_PAPER = (
    "Shah S, Luo X. Comparison of deep learning based concept representations for biomedical "
    "document clustering. In: IEEE EMBS International Conference on Biomedical & Health "
    "Informatics (BHI). 2018."
)
STOPPING_PAPER = (
    "Callaghan MW, Müller-Hansen F. Statistical stopping criteria for automated screening in "
    "systematic reviews. Systematic Reviews. 2020;9:273."
)
_SCHEMES = {
    "ontology": "the concepts, their broader concepts and the words of each paper",
    "tfidf": "TF-IDF weights of the concepts",
    "word": "TF-IDF weights of the concepts and their associations in word-based skip-gram vectors",
    "term": "TF-IDF weights of the concepts and their associations in term-based skip-gram vectors",
}
_MADE = {
    "phrases": "made from phrases in the papers or a built-in list of topics",
    "equation-3": "chosen from the papers' titles by Equation 3 of Kim et al.",
}


def paragraph(result: Result, shown: Outline, told: Account) -> tuple[str, tuple[str, ...]]:
    """The text, and the references that its numbers in brackets point to."""
    references: list[str] = []

    def cite(reference: str) -> str:
        references.append(reference)
        return f"[{len(references)}]"

    sentences = [*_search(result), *_records(result, told)]
    if result.placements:
        sentences += [*_clustering(result, told, cite(THEME_PAPER)), *_steering(result)]
    sentences += _changes(result)
    if result.themes:
        sentences += [*_themes_now(result, told), *_titles(result)]
        sentences += [TREND_RULE, *filter(None, [trend_note(result)])] if shown.trends else []
    if result.diseases:
        sentences.append(_diseases(result, cite(DISEASE_PAPER)))
    sentences += _facets(result)
    if result.decided:
        state = screening.progress(result)
        sentences.append(
            f"Of the papers, {state.screened:,} {_were(state.screened)} screened and "
            f"{state.included:,} included."
        )
        if (test := state.stopping) and test.can_stop:
            sentences.append(
                f"The stopping test of Callaghan and Müller-Hansen {cite(STOPPING_PAPER)} was met "
                f"for a recall of {test.recall:.0%} at {test.confidence:.0%} confidence."
            )
    return " ".join(sentences), tuple(references)


def _search(result: Result) -> Iterator[str]:
    if not (search := result.intake.search):
        return
    yield f"PubMed was searched for: {search.query}."
    yield from search.repairs
    hits = f"{'Its latest run' if result.updates else 'It'} gave {counted(search.hits, 'hit')}"
    if search.limit and search.limit < search.hits:
        yield f"{hits}, of which only the {search.limit:,} that PubMed ranked highest were taken."
    else:
        yield f"{hits}."


def _records(result: Result, told: Account) -> Iterator[str]:
    if told.duplicates:
        read = counted(told.found, "record") + ", with those of updates" * bool(result.updates)
        removed = f"{counted(told.duplicates, 'duplicate')} {_were(told.duplicates)} removed"
        yield f"Of {read}, {removed}."
    yield (
        f"On {long_date(result.date)}, {counted(_first_papers(result, told), 'paper')} were "
        f"analysed with pubthemes {result.versions['pubthemes']} (random seed "
        f"{result.settings.seed}), by title and, where there was one, by abstract."
    )


def _first_papers(result: Result, told: Account) -> int:
    rulings = [edit.ruling for edit in result.edits if edit.ruling]
    added = sum(len(update.added) for update in result.updates)
    return told.analysed - added - sum(len(one.after) - len(one.before) for one in rulings)


def _clustering(result: Result, told: Account, cited: str) -> Iterator[str]:
    settings = result.settings
    runs = f"{settings.runs} runs, {settings.subject_terms} subject terms per theme"
    places_all = finder_for(settings).places_all
    if places_all:
        yield (
            "Themes were sought by the expectation-maximisation thematic clustering of Kim et "
            f"al. {cited} ({runs}). The runs were combined by average-linkage clustering of how "
            "often papers shared a theme, together with their similarity in a latent semantic "
            f"space (detail {settings.detail:g})."
        )
        if not settings.n_themes:
            yield "Themes no better than those of the same words in shuffled papers were dropped."
    else:
        yield (
            f"Themes were sought by the PAV-EM algorithm of Kim et al. {cited} ({runs}), which "
            f"keeps the papers whose confidence of membership is above {settings.probability:g}."
        )
    if _first_papers(result, told) > settings.sample:
        again = ", then within its large themes and among the unplaced papers"
        again *= places_all and not settings.n_themes
        yield f"They were sought in a random sample of {settings.sample:,} papers{again}."
    found = len(result.scorer.themes if result.scorer else result.themes)
    yield f"This gave {counted(found, 'theme')}." if found else "No theme was better than chance."


def _steering(result: Result) -> Iterator[str]:
    settings = result.settings
    if settings.n_themes:
        yield f"The number of themes asked for was {settings.n_themes:,}."
    if settings.stop_words:
        yield f"These words were left out of terms and titles: {', '.join(settings.stop_words)}."
    if settings.seed_themes:
        seeds = "; ".join(f"{title} ({', '.join(terms)})" for title, terms in settings.seed_themes)
        yield f"These themes were proposed beforehand, with seed terms: {seeds}."
    if result.embeddings is not None:
        yield (
            f"Supplied embeddings of {result.embeddings.shape[1]:,} dimensions were used in "
            "finding the themes and drawing the map."
        )


def _changes(result: Result) -> Iterator[str]:
    if result.updates:
        added = sum(len(update.added) for update in result.updates)
        new = sum(len(update.new_themes) for update in result.updates)
        yield (
            f"In {counted(len(result.updates), 'update')}, most recently on "
            f"{long_date(result.updates[-1].date)}, {counted(added, 'paper')} {_were(added)} added"
            + f" and {counted(new, 'theme')} formed" * bool(new)
            + "; updates moved no earlier paper." * bool(result.placements)
            + "." * (not result.placements)
        )
    kinds = Counter(edit.kind for edit in result.edits)
    if kinds["themes"]:
        yield f"The themes were revised in {counted(kinds['themes'], 'edit')}."
    beforehand = {terms for _, terms in result.settings.seed_themes}
    for theme in result.themes:
        if theme.seed_terms and theme.seed_terms not in beforehand:
            yield f'The theme "{theme.title}" was seeded later ({", ".join(theme.seed_terms)}).'
    if kinds["duplicates"]:
        yield f"Duplicates were settled by hand in {counted(kinds['duplicates'], 'edit')}."


def _themes_now(result: Result, told: Account) -> Iterator[str]:
    tally = counts(result)
    yield (
        f"The final analysis has {counted(tally.themes, 'theme')} in "
        f"{counted(len(result.groups), 'group')}, holding {tally.placed:,} of its "
        f"{counted(tally.papers, 'paper')} ({tally.placed / tally.papers:.1%})."
    )
    if tally.without_abstract:
        yield f"Of all its papers, {tally.without_abstract:,} had no abstract."
    if hidden := sum(theme.hidden for theme in result.themes):
        yield (
            f"Of its themes, {hidden:,} with {counted(told.hidden, 'paper')} {_were(hidden)} "
            "set aside."
        )


def _titles(result: Result) -> Iterator[str]:
    origins = Counter(theme.title_origin for theme in result.themes)
    how = {
        "made": _MADE[result.settings.titler_name],
        "typed": "written by hand",
        "model": "written by a language model",
    }
    if len(origins) == 1:
        yield f"The themes' titles were {how[next(iter(origins))].removesuffix('.')}."
    else:
        parts = (
            f"{origins[o]:,} {_were(origins[o])} {text}" for o, text in how.items() if origins[o]
        )
        yield f"Of the themes' titles, {_joined(parts)}."
    if typed := sum(group.title_origin == "typed" for group in result.groups):
        yield f"{counted(typed, 'group title')} {_were(typed)} written by hand."


def _diseases(result: Result, cited: str) -> str:
    tally, settings = counts(result), result.settings
    return (
        f"Mentions of {_joined(f'{kind}s' for kind in settings.kinds)} were normalised to "
        f"concepts, and {tally.in_disease_clusters:,} of the {counted(tally.papers, 'paper')} "
        f"{_were(tally.in_disease_clusters)} placed in "
        f"{counted(tally.disease_clusters, 'disease cluster')} by {_SCHEMES[settings.scheme]}, "
        f"after Shah and Luo {cited}."
    )


def _facets(result: Result) -> Iterator[str]:
    if result.studies:
        yield (
            "Study characteristics were read automatically, from each record's indexing where it "
            "had any and otherwise from its text."
        )
    if fixed := len({(fix.paper, fix.facet) for fix in result.corrections}):
        yield f"Of these values, {fixed:,} {_were(fixed)} corrected by hand."


def _were(count: int) -> str:
    return "was" if count == 1 else "were"


def _joined(parts: Iterable[str]) -> str:
    listed: Sequence[str] = list(parts)
    return " and ".join(filter(None, (", ".join(listed[:-1]), listed[-1])))
