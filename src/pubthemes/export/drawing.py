"""What all figures share: their style, text that fits, and their files."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from pubthemes.sources.markup import printable_words

WIDTH = 7.2
"""Inches: two columns of a journal."""
MARGIN = 0.1
"""Inches."""
FONT_SIZE = 7
LINE = 0.125
"""Inches from one line of text to the next."""
_HINTING = 1.04
"""Letters that are fitted to pixels may be this much wider than their outlines."""
_STYLE = {
    "font.family": "sans-serif",
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # A title may hold dollar signs.
    "svg.fonttype": "none",  # Text stays editable.
    "svg.hashsalt": "pubthemes",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.5,
}


class Plot(Figure):
    """A figure that a notebook shows although pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        return saved(self, "png", dpi=130)


@contextmanager
def styled(quiet: bool = True) -> Iterator[None]:
    """Figures are made and saved in this style. `quiet` is about letters that the font lacks."""
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        if quiet:
            warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def saved(figure: Figure, format: str, dpi: int = 300) -> bytes:
    """The figure as an SVG or PNG file. The reader of an SVG finds a font for each letter."""
    buffer = BytesIO()
    with styled(quiet=format == "svg"):
        figure.savefig(buffer, format=format, dpi=dpi, metadata={"Date": None})
    return buffer.getvalue()


def wrapped(text: str, inches: float, most: int = 4, *, end: str = "", bold: bool = False) -> str:
    """`text` and then `end`, in lines that fit. Past `most` lines the text is cut, but not `end`.

    Control characters, which would break an SVG file, become spaces.
    """
    words = printable_words(text[:1000])
    pieces = [piece for word in words for piece in _pieces(word, inches - width("…", bold), bold)]
    lines = _lines([*pieces, end] if end else pieces, inches, bold)
    while len(lines) > most and len(pieces) > 1:
        pieces.pop()
        lines = _lines([*pieces[:-1], f"{pieces[-1]}…", *[end] * bool(end)], inches, bold)
    return "\n".join(lines)


def width(text: str, bold: bool = False) -> float:
    """Inches, of the widest line."""
    return max(sum(_letter_width(letter, bold) for letter in line) for line in text.split("\n"))


def height(text: str) -> float:
    """Inches."""
    return LINE * (text.count("\n") + 1)


def _lines(words: list[str], inches: float, bold: bool) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and width(f"{lines[-1]} {word}", bold) <= inches:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _pieces(word: str, inches: float, bold: bool) -> list[str]:
    """A word, cut up if it is wider than a line."""
    pieces = [""]
    for letter in word:
        if pieces[-1] and width(pieces[-1] + letter, bold) > inches:
            pieces.append("")
        pieces[-1] += letter
    return pieces


@cache
def _letter_width(letter: str, bold: bool) -> float:
    font = FontProperties(family="DejaVu Sans", size=FONT_SIZE, weight="bold" if bold else "normal")
    between, alone = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return float(_HINTING * (between - alone) / 72)
