"""Finding the papers that matter: similar papers, ranking, decisions, and when to stop."""

from pubthemes.decisions import Decision
from pubthemes.screening.deciding import decide
from pubthemes.screening.known import read_known
from pubthemes.screening.ranker import Ranker
from pubthemes.screening.ranking import Ranking, find_papers, rank
from pubthemes.screening.similar import similar_papers
from pubthemes.screening.stopping import Stopping
from pubthemes.screening.summary import ScreeningProgress, progress

__all__ = [
    "Decision",
    "Ranker",
    "Ranking",
    "ScreeningProgress",
    "Stopping",
    "decide",
    "find_papers",
    "progress",
    "rank",
    "read_known",
    "similar_papers",
]
