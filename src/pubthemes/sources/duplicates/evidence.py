"""What each way of agreeing or differing says about two records, and the verdict on them all.

As in Fellegi and Sunter's record linkage, each field adds a weight, for or against. But fields are
not independent: a meeting abstract shares its title and authors with the later paper, and its
DOI and page with the next abstract. So the weights are summed against three rival accounts of the
pair, and the records are one paper only if that beats each of them:

- strangers: unrelated papers that agree by chance;
- neighbours: different items in one place, such as letters on a page;
- versions: one work in different places, such as a yearly report, or a talk and its paper.
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

_CHANCE = 10
"""The weight that rules out chance: that of a whole title."""
_DOUBT = -9
"""Down to this margin a pair is worth the user's look."""


class Observation(Enum):
    """Its words for the user, and its weight against strangers, neighbours and versions."""

    def __init__(self, words: str, *weights: int) -> None:
        self.words = words
        self.weights = weights

    PUBMED_RECORD = "same PMID", 99, 99, 99
    SAME_PMID = "same PMID", 14, 16, 20
    # A spreadsheet that shows 3.12E+07 saves 31200000.
    PMID_ENDS_IN_ZERO = "same PMID", 13, 5, 8
    ROUND_PMID = "same PMID", 13, 0, 0
    OTHER_PMID = "different PMIDs", 0, 0, -8
    SAME_DOI = "same DOI", 13, 2, 8
    OTHER_DOI = "different DOIs", 0, 0, -9
    SAME_RECORD = "same id and text", 13, 0, 8
    SAME_ID = "same id", 4, 0, 0

    SAME_TITLE = "same title", 10, 3, 0
    SHORT_TITLE = "same short title", 5, 3, 0
    COLUMN_TITLE = "same common title", 2, 0, -6
    RESPELLED_TITLE = "same title but for spelling", 9, 2, 0
    HEADED_TITLE = "one title has a heading", 8, -2, -2
    SHORTENED_TITLE = "one title is part of the other", 4, -2, -5
    MISTYPED_TITLE = "titles differ by a letter or two", 8, -8, 0
    TRANSLATED_TITLE = "titles in different languages", 0, -8, -7
    EXTRA_FIGURE = "one title has a number or sign more", 6, -10, 0
    REWORDED_TITLE = "titles differ in some words", 4, -12, -2
    OTHER_FIGURES = "titles differ in a number or sign", 4, -24, 0
    OTHER_TITLE = "different titles", -8, -22, -4
    NO_TITLE = "a title is missing", -3, 0, 0
    NOTICE = "one is an erratum or reply", 0, -27, 0
    NOTICE_TYPE = "one is typed as an erratum", 0, -8, 0

    SAME_ABSTRACT = "same abstract", 12, 9, 2
    SHORT_ABSTRACT = "same short abstract", 8, 9, 2
    # A letter about a paper often takes its title.
    ONE_ABSTRACT = "only one has an abstract", -1, 0, 0
    EDITED_ABSTRACT = "similar abstracts", 6, 0, -1
    OTHER_RESULTS = "abstracts differ in their numbers", 6, -4, -3
    OTHER_ABSTRACT = "different abstracts", -4, -7, -3

    SAME_AUTHORS = "same authors", 4, 3, 0
    SAME_FIRST_AUTHOR = "same first author", 3, 1, -1
    REORDERED_AUTHORS = "different first authors", 2, -3, -2
    OTHER_AUTHORS = "different authors", -4, -15, -3

    SAME_YEAR = "same year", 1, 0, 1
    NEXT_YEAR = "a year apart", 0, 0, -3
    LATE_PROCEEDINGS = "one meeting, a year apart", 0, 0, -1
    OTHER_YEAR = "different years", -2, 0, -10
    SAME_JOURNAL = "same journal", 1, 0, 1
    SAME_MEETING = "same meeting", 1, 0, 1
    OTHER_JOURNAL = "different journals", -1, 0, -5
    SAME_VOLUME = "same volume", 1, 0, 2
    OTHER_VOLUME = "different volumes", -1, 0, -11
    SAME_ISSUE = "same issue", 0, 0, 1
    OTHER_ISSUE = "different issues", 0, 0, -11
    SAME_PAGES = "same pages", 4, 9, 6
    SAME_PAGE = "same first page", 3, 0, 4
    SAME_LAST_PAGE = "same last page", 2, 0, 2
    PAGE_ONE = "both at the front", 1, 0, 1
    OTHER_LISTING = "meeting abstracts on different pages", 0, -4, -4
    OTHER_PAGES = "different pages", -1, -4, -9
    EARLY_VERSION = "one is a meeting abstract or preprint", 0, 0, -3


class Verdict(NamedTuple):
    """The findings on a pair, and the margin by which "one paper" beats each rival account."""

    findings: tuple[Observation, ...]
    strangers: int
    neighbours: int
    versions: int

    @classmethod
    def on(cls, findings: Iterable[Observation | None]) -> "Verdict":
        """Sums the weights. None stands for a field that one of the records lacks."""
        found = tuple(filter(None, findings))
        weights = zip((-_CHANCE, 0, 0), *(finding.weights for finding in found), strict=True)
        strangers, neighbours, versions = map(sum, weights)
        if Observation.OTHER_PMID in found:
            # PubMed has looked at both. Whatever else agrees, only the user may overrule it.
            versions = min(versions, -1)
        return cls(found, strangers, neighbours, versions)

    @property
    def margin(self) -> int:
        """Against the strongest rival."""
        return min(self.strangers, self.neighbours, self.versions)

    @property
    def total(self) -> int:
        """Greater for the closer of two matches."""
        return self.strangers + self.neighbours + self.versions

    @property
    def is_same(self) -> bool:
        """Whether the records are one paper."""
        return self.margin >= 0

    @property
    def is_conflict(self) -> bool:
        """Whether something speaks against one paper, beyond a mere lack of evidence."""
        return min(self.neighbours, self.versions) < 0

    @property
    def is_possible(self) -> bool:
        """Whether the records are more alike than chance allows, and little speaks against them."""
        return self.strangers >= -2 and self.margin >= _DOUBT

    @property
    def ground(self) -> str:
        """The reason for a merge: the first finding that nearly settles it, or else them all."""
        weighty = (f.words for f in self.findings if f.weights[0] >= _CHANCE - 1)
        return next(weighty, "") or self.account

    @property
    def account(self) -> str:
        """What agrees and what does not, as in "same title, same authors; but a year apart"."""
        doubts = [
            f for f in self.findings if min(f.weights) < 0 and f is not Observation.COLUMN_TITLE
        ]
        agreed = ", ".join(f.words for f in self.findings if f not in doubts)
        return "; but ".join(filter(None, (agreed, ", ".join(f.words for f in doubts))))
