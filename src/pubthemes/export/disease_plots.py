"""Figures 1 to 3 of Shah and Luo, and the tables behind them."""

from collections.abc import Mapping
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pubthemes.export.table import Table, csv_bytes
from pubthemes.measures.purity import Agreement

# Colours that stay apart for colour-blind readers, and markers for print.
_CURVES = {
    "ontology": ("Ontology", "#009E73", "D"),
    "tfidf": ("TF-IDF", "#555555", "o"),
    "word": ("TF-IDF + word-based", "#E69F00", "s"),
    "term": ("TF-IDF + term-based", "#0072B2", "^"),
}
_MEASURES = {"f1": "F1", "purity": "Purity"}


def sweep_files(
    sweep: Mapping[str, Mapping[int, Agreement]], lengths: Mapping[int, int]
) -> dict[str, bytes]:
    """The content of each file, by name."""
    runs = [(scheme, k, scores) for scheme, by_k in sweep.items() for k, scores in by_k.items()]
    measures = ("purity", "f1", "nmi", "inverse_purity", "placed")
    overall = Table(
        ("scheme", "k", *measures),
        [(scheme, k, *(round(getattr(s, name), 4) for name in measures)) for scheme, k, s in runs],
    )
    by_label = Table(
        ("scheme", "k", "label", "papers", "purity", "recall", "f1"),
        [
            (scheme, k, c.label, c.papers, *(round(x, 4) for x in (c.precision, c.recall, c.f1)))
            for scheme, k, scores in runs
            for c in scores.categories
        ],
    )
    return {
        "sweep.csv": csv_bytes(overall),
        "sweep_by_label.csv": csv_bytes(by_label),
        "sweep_f1.png": sweep_plot(sweep, "f1"),
        "sweep_purity.png": sweep_plot(sweep, "purity"),
        "concept_lengths.png": length_plot(lengths),
    }


def length_plot(lengths: Mapping[int, int]) -> bytes:
    """Figure 1: the number of concepts by their number of words."""
    figure, axes = _frame("Words in the concept", "Distinct concepts")
    axes.bar_label(axes.bar(list(lengths), list(lengths.values()), color="#0072B2"), fmt="{:,.0f}")
    return _png(figure)


def sweep_plot(sweep: Mapping[str, Mapping[int, Agreement]], measure: str) -> bytes:
    """Figure 2 (`measure` is "f1") or Figure 3 ("purity"): one curve over k for each scheme."""
    figure, axes = _frame("Number of clusters (k)", _MEASURES[measure])
    for scheme, by_k in sweep.items():
        label, colour, marker = _CURVES[scheme]
        values = [getattr(scores, measure) for scores in by_k.values()]
        axes.plot(list(by_k), values, label=label, color=colour, marker=marker, markersize=4)
    axes.set_ylim(0, 1.02)
    axes.legend(loc="lower right", frameon=False)
    return _png(figure)


def _frame(across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=across, ylabel=up, axisbelow=True)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#E5E5E5")
    return figure, axes


def _png(figure: Figure) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=200)
    return buffer.getvalue()
