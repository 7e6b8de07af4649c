"""Which themes are growing or fading as a share of each year's papers."""

from dataclasses import dataclass

import numpy as np

from pubthemes.measures.significance import benjamini_hochberg

FALSE_DISCOVERY_RATE = 0.05
FEWEST_YEARS = 4
LEAST_RATIO = 1.25
_FEWEST_PAPERS = 5
_UNFINISHED_BELOW = 0.6
_PERIOD_PAPERS = 30


@dataclass(frozen=True)
class Trend:
    """A theme's share of the earlier and of the later papers."""

    direction: str
    """Either "growing" or "fading", or empty when the change could be noise."""
    earlier: float
    later: float
    shares: tuple[float, ...]
    """Its share in each of `Trends.periods`."""
    p: float
    """Adjusted for the number of themes."""


@dataclass(frozen=True)
class Trends:
    """The trend of each theme over the finished years `first` to `last`."""

    first: int
    split: int
    """The first of the later years, which hold about half of the papers."""
    last: int
    periods: tuple[tuple[int, int], ...]
    """The first and last year of each column of a chart. Years of few papers share a column."""
    themes: tuple[Trend, ...]


def find_trends(
    years: np.ndarray, papers: np.ndarray, this_year: int, undated: np.ndarray | None = None
) -> Trends | None:
    """Test each theme for a trend. None if most papers are undated, or too few years finished.

    `papers` counts themes by `years`, which ascend; its last row holds the unplaced papers.
    `undated` counts each row's papers that have no year; a theme of mostly those has no direction.
    A trend must pass the test at the false discovery rate, and change a theme's share by a quarter
    or more.
    """
    dated = papers.sum(axis=1)
    undated = np.zeros_like(dated) if undated is None else undated
    end = _count_finished(years, papers.sum(axis=0), this_year)
    if end < FEWEST_YEARS or len(papers) < 2 or undated.sum() > dated.sum():
        return None
    finished, totals, table = years[:end], papers[:, :end].sum(axis=0), papers[:-1, :end]

    split = 1 + int(np.abs(np.cumsum(totals)[:-1] - totals.sum() / 2).argmin())
    earlier = table[:, :split].sum(axis=1) / totals[:split].sum()
    later = table[:, split:].sum(axis=1) / totals[split:].sum()
    slopes, p_values = _cochran_armitage(table, totals)
    adjusted = benjamini_hochberg(p_values)
    real = adjusted <= FALSE_DISCOVERY_RATE
    real &= (table.sum(axis=1) >= _FEWEST_PAPERS) & (dated >= undated)[:-1]
    growing = real & (slopes > 0) & (later >= LEAST_RATIO * earlier)
    fading = real & (slopes < 0) & (earlier >= LEAST_RATIO * later)
    directions = np.select([growing, fading], ["growing", "fading"], "")
    periods = _periods(finished, totals)
    starts = np.searchsorted(finished, [first for first, _ in periods])
    shares = np.add.reduceat(table, starts, axis=1) / np.add.reduceat(totals, starts)
    rounded = map(tuple, shares.round(5).tolist())
    trends = map(
        Trend, directions.tolist(), earlier.tolist(), later.tolist(), rounded, adjusted.tolist()
    )
    first, middle, last = finished[[0, split, -1]].tolist()
    return Trends(first, middle, last, periods, tuple(trends))


def _periods(years: np.ndarray, papers: np.ndarray) -> tuple[tuple[int, int], ...]:
    """Join years, latest first, until each period has enough papers for a share to mean much."""
    enough = min(max(_PERIOD_PAPERS, papers.sum() / 100), papers.sum() / FEWEST_YEARS / 2)
    periods: list[list[int]] = []
    held = enough
    for year, count in zip(years[::-1].tolist(), papers[::-1].tolist(), strict=True):
        if held >= enough and (not periods or papers[years <= year].sum() >= enough):
            periods.append([year, year])
            held = 0
        periods[-1][0] = year
        held += count
    return tuple((first, last) for first, last in reversed(periods))


def _count_finished(years: np.ndarray, papers: np.ndarray, this_year: int) -> int:
    """An export may be much older than its analysis, so a thin last year is unfinished too."""
    end = int(np.count_nonzero(years < this_year))
    if 1 < end == len(years):
        # A few papers carry the date of an issue still to come, so two years can be thin.
        full = papers[-3:] >= _UNFINISHED_BELOW * papers[-3:].max()
        end -= int(full[::-1].argmax())
    return end


def _cochran_armitage(table: np.ndarray, totals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The signed statistic and two-sided p-value of a trend in each row's share of `totals`.

    Years are scored by their mid-rank among the papers, so one very old paper has no leverage.
    The variance is inflated by the scatter about the line, so one special issue is no trend.
    """
    from scipy.special import stdtr

    scores = np.cumsum(totals) - totals / 2
    scores -= np.average(scores, weights=totals)
    share = table.sum(axis=1) / totals.sum()
    variance = np.maximum(share * (1 - share), 1e-12)
    excess = table - np.outer(share, totals)
    z = excess @ scores / np.sqrt(variance * (totals @ scores**2))
    freedom = len(totals) - 2
    scatter = ((excess**2 / totals).sum(axis=1) / variance - z**2) / freedom
    return z, 2 * stdtr(freedom, -np.abs(z) / np.sqrt(np.maximum(scatter, 1)))
