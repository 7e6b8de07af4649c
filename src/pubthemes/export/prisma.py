"""A PRISMA 2020 flow diagram, as far as the screening of titles and abstracts."""

import textwrap
from collections import Counter
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from pubthemes.decisions import in_force
from pubthemes.export.drawing import saved, styled
from pubthemes.export.run import counted, counts
from pubthemes.result import Result

# Lengths are in points.
_WIDTH, _BAND, _BOX, _GAP, _LINE, _PAD = 510, 22, 216, 26, 12, 9
_LEFT, _RIGHT = _BAND + 12, _WIDTH - _BOX - 2
_BAND_LABEL = 76
_LETTERS, _NOTE_LETTERS = 26, 115
"""Of a source's name, and of a line under the diagram."""
_MOST_SOURCES = 8
_FONT_SIZE = 8


@dataclass(frozen=True)
class Flow:
    """Every record identified is in just one of the five counts."""

    sources: tuple[tuple[str, int], ...]
    duplicates: int
    unreadable: int
    not_screened: int
    excluded: int
    included: int

    @property
    def identified(self) -> int:
        """The records of all the sources, those of updates too."""
        return sum(records for _, records in self.sources)


def flow(result: Result) -> Flow:
    """The counts of the diagram."""
    tally, intake = counts(result), result.intake
    sources = Counter(record.source for record in intake.unreadable)
    for source in intake.sources:
        sources[source.name] += source.records
    decided = in_force(result.records, result.decisions)
    included = sum(decided.values())
    return Flow(
        tuple(sorted((+sources).items(), key=lambda source: (-source[1], source[0]))),
        tally.duplicates,
        tally.unreadable,
        tally.papers - len(decided),
        len(decided) - included,
        included,
    )


def prisma(result: Result, format: str) -> bytes:
    """The diagram, 18 cm wide. `format` is "svg", whose text stays editable, or "png"."""
    rows, notes = _rows(flow(result)), _notes(result)
    heights = [2 * _PAD + _LINE * max(2, *map(len, row)) for row in rows]
    heights[0] = max(heights[0], _BAND_LABEL)
    tops = [2 + sum(heights[:row]) + _GAP * row for row in range(len(rows))]
    bottom = tops[-1] + heights[-1]
    height = bottom + _PAD + _LINE * (len(notes) + 1)
    with styled():
        figure = Figure(figsize=(_WIDTH / 72, height / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(height, 0))
        axes.set_axis_off()
        for (main, aside), top, tall in zip(rows, tops, heights, strict=True):
            _box(axes, main, _LEFT, top, tall)
            if aside:
                _box(axes, aside, _RIGHT, top, tall)
                _arrow(axes, (_LEFT + _BOX, top + tall / 2), (_RIGHT, top + tall / 2))
            if top != tops[0]:
                _arrow(axes, (_LEFT + _BOX / 2, top - _GAP), (_LEFT + _BOX / 2, top))
        _band(axes, "Identification", tops[0], heights[0])
        _band(axes, "Screening", tops[1], bottom - tops[1])
        for line, note in enumerate(notes, 1):
            axes.text(_LEFT, bottom + _PAD + _LINE * line, note, color="#444444")
    return saved(figure, format)


def _rows(flow: Flow) -> list[tuple[list[str], list[str]]]:
    """The lines of each box in the main column, and of the box beside it."""

    def line(words: str, records: int) -> str:
        return f"{words} (n = {records:,})"

    sources = list(flow.sources)
    if len(rest := sources[_MOST_SOURCES - 1 :]) > 1:
        others = f"{len(rest)} other sources", sum(records for _, records in rest)
        sources[_MOST_SOURCES - 1 :] = [others]
    identified = [line("Records identified", flow.identified) + " from:"]
    identified += [line(f"   {_shortened(name)}", records) for name, records in sources]
    removed = ["Records removed before screening:", line("   Duplicate records", flow.duplicates)]
    if flow.unreadable:
        removed.append(line("   Records that could not be read", flow.unreadable))
    screened = flow.included + flow.excluded
    rows = [(identified, removed)]
    if flow.not_screened:
        waiting = line("Records not screened", flow.not_screened)
        rows.append(([line("Records to screen", screened + flow.not_screened)], [waiting]))
    return [
        *rows,
        ([line("Records screened", screened)], [line("Records excluded", flow.excluded)]),
        ([line("Reports sought for retrieval", flow.included)], []),
    ]


def _shortened(name: str) -> str:
    """Files' names often differ only at their ends."""
    name, half = "".join(filter(str.isprintable, name)), _LETTERS // 2
    return name if len(name) <= _LETTERS else f"{name[:half]}…{name[1 - half :]}"


def _notes(result: Result) -> list[str]:
    notes = ["Records were screened by title and abstract. pubthemes excluded none by itself."]
    if result.updates:
        notes.append(
            f"The counts cover {counted(len(result.updates), 'update')}. "
            "A record that an update found again counts as a duplicate."
        )
    if (search := result.intake.search) and search.limit and search.limit < search.hits:
        notes.append(f"PubMed found {search.hits:,} records, of which {search.limit:,} were taken.")
    if lost := len(result.intake.not_returned):
        notes.append(f"The counts leave out {counted(lost, 'PMID')} that PubMed did not return.")
    notes.append("After PRISMA 2020: Page MJ et al. BMJ 2021;372:n71.")
    return [line for note in notes for line in textwrap.wrap(note, _NOTE_LETTERS)]


def _box(axes: Axes, lines: list[str], left: float, top: float, height: float) -> None:
    axes.add_patch(Rectangle((left, top), _BOX, height, fill=False, linewidth=0.8))
    for number, line in enumerate(lines):
        indent = _PAD * (1 + line.startswith(" "))
        middle = top + height / 2 + _LINE * (number - (len(lines) - 1) / 2)
        axes.text(left + indent, middle, line.strip(), size=_FONT_SIZE, va="center_baseline")


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": "black", "linewidth": 0.8, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=style)


def _band(axes: Axes, label: str, top: float, height: float) -> None:
    axes.add_patch(Rectangle((2, top), _BAND, height, facecolor="#bdd7ee", linewidth=0))
    middle = 2 + _BAND / 2, top + height / 2
    axes.text(*middle, label, size=_FONT_SIZE, rotation=90, ha="center", va="center", weight="bold")
