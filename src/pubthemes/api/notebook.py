"""How an analysis shows itself at a prompt and in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from pubthemes.export.run import counted, counts
from pubthemes.result import Result

_ROWS = 100
_LEFT = 'style="text-align:left"'


def headline(result: Result) -> str:
    """Such as "2,072 papers, 48 themes (97% placed), 9 disease clusters"."""
    total = counts(result)
    parts = [counted(total.papers, "paper")]
    if result.placements:
        parts.append(f"{counted(total.themes, 'theme')} ({total.percent(total.placed)} placed)")
    return ", ".join([*parts, counted(total.disease_clusters, "disease cluster")])


def html(result: Result) -> str:
    """The largest themes, or else the disease clusters, as a table with bars."""
    groups = {group.id: group.title for group in result.groups}
    rows = [
        (
            t.size,
            t.id,
            t.title,
            t.soundness,
            groups.get(t.group, ""),
            "; ".join(u.text for u in t.terms[:5]),
        )
        for t in result.themes
        if not t.hidden
    ]
    if rows or not result.diseases:
        table = _table(("Theme", "Title", "Soundness", "Group", "Terms"), rows)
    else:
        clusters = result.diseases.clusters
        table = _table(
            ("Cluster", "Name", "Concepts"),
            [(c.size, c.id, c.name, "; ".join(c.concepts[:5])) for c in clusters],
        )
    notes = "".join(f"<p>{escape(note)}</p>" for note in result.notes)
    # These classes keep a notebook from reading the dollar signs of a title as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{headline(result)}</strong></p>{notes}{table}</div>"
    )


def _table(header: Sequence[str], rows: Sequence[tuple[int, *tuple[str, ...]]]) -> str:
    if not rows:
        return ""
    rows = sorted(rows, key=lambda row: -row[0])
    lines = ["".join(f"<th {_LEFT}>{name}</th>" for name in ("Papers", *header))]
    for size, *cells in rows[:_ROWS]:
        share = f"{size / max(rows[0][0], 1):.0%}"
        bar = f"min-width:6em;background:linear-gradient(90deg,#4c8dd566 {share},#0000 {share})"
        text = "".join(f"<td {_LEFT}>{escape(cell)}</td>" for cell in cells)
        lines.append(f'<td style="{bar}">{size:,}</td>{text}')
    more = f"<p>and {len(rows) - _ROWS:,} smaller ones</p>" if len(rows) > _ROWS else ""
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>{more}"


@dataclass(frozen=True, repr=False)
class InlineReport:
    """The report's page, in a frame that keeps its scripts apart from the notebook's."""

    page: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="pubthemes report" style="width:100%;height:{self.height}px;border:0" '
            'sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox allow-downloads" '
            f'srcdoc="{escape(self.page)}"></iframe>'
        )
