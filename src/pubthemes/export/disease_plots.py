"""Figures 1 to 3 of Shah and Luo, as PNG files' bytes."""

from collections.abc import Mapping
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pubthemes.measures.purity import Agreement

# Colours that stay apart for colour-blind readers, and markers for print.
_CURVES = {
    "ontology": ("Ontology", "#009E73", "D"),
    "tfidf": ("TF-IDF", "#555555", "o"),
    "word": ("TF-IDF + word-based", "#E69F00", "s"),
    "term": ("TF-IDF + term-based", "#0072B2", "^"),
}
_MEASURES = {"f1": "F1", "purity": "Purity"}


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
