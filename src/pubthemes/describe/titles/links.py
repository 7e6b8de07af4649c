"""The word by which authors join two subjects."""

from collections import Counter
from collections.abc import Iterable

from pubthemes.describe.titles.headlines import Token
from pubthemes.describe.titles.phrases import Use
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.words import ARTICLES, LINKS

AND, RUN_TOGETHER = "and", " "
_LONGEST_GAP = 8
"""Tokens. Subjects that are further apart are not about each other."""
_IN_LINKS = frozenset(key for keys in LINKS for key in keys)


def links_between(first: Subject, second: Subject) -> Counter[str]:
    """How many headlines join one phrase to another, later one by each link."""
    later = {use.headline: use for use in second.uses}
    links = (_link(use, later[use.headline]) for use in first.uses if use.headline in later)
    return Counter(filter(None, links))


def takes_the(uses: Iterable[Use]) -> bool:
    """Whether a phrase usually has the article, as in "in the elderly" and "of the knee"."""
    before = [use.before for use in uses if use.closes]
    return 2 * before.count("the") > len(before)


def _link(first: Use, second: Use) -> str:
    """The words "in the treatment of severe" give "for"; those in no list give nothing."""
    if first.stop == second.start:
        return RUN_TOGETHER
    gap = list(first.headline.tokens[first.stop : second.start])
    if len(gap) > _LONGEST_GAP or not all(token.keys for token in gap):
        return ""
    while gap and not gap[-1].breaks:
        gap.pop()
    link = LINKS.get(tuple(key for token in gap if _matters(token) for key in token.keys), "")
    # "Of the skull base" is not "of base", though "in severe asthma" is "in asthma".
    is_whole = second.opens and second.closes
    return link if is_whole or not link.startswith(("of", "-")) else ""


def _matters(token: Token) -> bool:
    return token.text.lower() not in ARTICLES and (not token.filler or token.keys[0] in _IN_LINKS)
