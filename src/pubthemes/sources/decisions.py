"""Screening decisions, as people and screening tools write them."""

import re
import unicodedata
from collections.abc import Iterable

from pubthemes.records import EXCLUDE, INCLUDE

ASREVIEW_NOTES = {INCLUDE: "ASReview_relevant", EXCLUDE: "ASReview_irrelevant"}

_WORDS = {
    INCLUDE: re.compile(
        r"(?:1(?:[.,]0)?|y|i|in|t|[✓✔])$|(?:incl(?:uded?|usion)?|yes|true|relevant|eligible|keep"
        r"|accept(?:ed)?|asreview_relevant)\b"
    ),
    EXCLUDE: re.compile(
        r"(?:0(?:[.,]0)?|n|e|ex|out|f|no|[✗✘])$|no\s*[-,:(]|(?:excl(?:uded?|usion)?|false|irrelevant"
        r"|ineligible|reject(?:ed)?|not (?:relevant|eligible|included)|asreview_irrelevant)\b"
    ),
}
_UNDECIDED = re.compile(
    r"maybe|unsure|unclear|uncertain|undecided|unscreened|pending|conflict|n/?a|-1(?:[.,]0)?|\W*"
)
_RAYYAN = re.compile(r"RAYYAN-INCLUSION:\s*\{([^{}]*)\}")
_VOTE = re.compile(r"""(?:=>|=&gt;|:)\s*(?:["'“]|&quot;)*(\w+)""")


def from_cell(text: str) -> str:
    """The decision in a cell, such as "Yes", "0" or "Excluded - wrong design".

    A cell that also holds the opposite, as in "include; exclude", or a "?" decides nothing.
    """
    first, *others = map(_decision, text.split(";"))
    return "" if "?" in text or set(others) - {first, ""} else first


def is_understood(text: str) -> bool:
    """Whether `text` is a decision, or says that there is none."""
    return bool(_decision(text) or _UNDECIDED.fullmatch(text.strip().lower()))


def from_notes(notes: Iterable[str]) -> str:
    """ASReview's label, or else the decision on which all of Rayyan's reviewers agree."""
    text = "\n".join(notes)
    votes = {decision for decision, note in ASREVIEW_NOTES.items() if note in text} or {
        _decision(vote) for ballot in _RAYYAN.findall(text) for vote in _VOTE.findall(ballot)
    }
    return votes.pop() if len(votes) == 1 else ""


def _decision(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip(" \t\n.").lower()
    return next((decision for decision, words in _WORDS.items() if words.match(text)), "")
