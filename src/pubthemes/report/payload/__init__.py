"""The data behind the page, in parts that change at different rates.

A paper is known in every part by its row: its position among the papers that the page holds.
"""

from pubthemes.report.payload.papers import PaperPart
from pubthemes.report.payload.review import review_part

__all__ = ["PaperPart", "review_part"]
