"""A ranking as a table."""

from pubthemes.export.table import Table
from pubthemes.result import Result
from pubthemes.screening import Ranking

_HEADER = (
    *("rank", "id", "score", "title", "year", "theme", "theme_title"),
    *("journal", "authors", "pmid", "doi", "warning"),
)


def ranking_table(result: Result, ranking: Ranking) -> Table:
    """One row per paper, likeliest first."""
    titles = {theme.id: theme.title for theme in result.themes}
    rows = []
    for place, (row, score) in enumerate(zip(ranking.rows, ranking.scores, strict=True), 1):
        paper = result.records[row]
        theme = result.placements[row].theme if result.placements else ""
        placed = (place, paper.id, round(float(score), 4), paper.title, paper.year, theme)
        cited = (paper.journal, "; ".join(paper.authors), paper.pmid, paper.doi, paper.warning)
        rows.append((*placed, titles.get(theme, ""), *cited))
    return Table(_HEADER, rows)
