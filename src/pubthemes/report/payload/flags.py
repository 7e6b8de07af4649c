"""Named sets of papers, such as the retracted and those that an update added."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pubthemes.report.account import long_date
from pubthemes.result import Result, Update


@dataclass(frozen=True)
class Flag:
    """A set of papers, which the address names by `id`."""

    id: str
    name: str
    papers: Collection[str]
    words: str = ""
    """What follows a count of them."""
    badge: str = ""
    """Shown beside the title of each."""

    def counts(self, shown: Collection[str], hidden: Collection[str]) -> dict[str, int]:
        """How many are among the papers `shown`, and among the `hidden`."""
        return {
            "shown": sum(id in shown for id in self.papers),
            "hidden": sum(id in hidden for id in self.papers),
        }


def paper_flags(result: Result) -> list[Flag]:
    """What a reader should know of a paper. Those with `words` are counted on the first screen."""
    records, deleted = result.records, set(result.intake.deleted)
    flags = [
        Flag(
            "no-abstract",
            "No abstract",
            [r.id for r in records if not r.abstract],
            "with no abstract",
        ),
        Flag(
            "not-english", "Not in English", result.not_english, "not in English", "Not in English"
        ),
        Flag(
            "retracted",
            "Retracted",
            [r.id for r in records if r.retracted],
            "retracted",
            "Retracted",
        ),
        Flag(
            "concern",
            "Expression of concern",
            [r.id for r in records if r.concern],
            "with an expression of concern",
            "Expression of concern",
        ),
        Flag(
            "withdrawn",
            "Withdrawn",
            [r.id for r in records if r.withdrawn],
            "withdrawn",
            "Withdrawn",
        ),
        Flag(
            "deleted",
            "Deleted from PubMed",
            [r.id for r in records if r.pmid in deleted],
            badge="Deleted from PubMed",
        ),
    ]
    if result.updates:
        flags.append(Flag("new", "New in the latest update", result.updates[-1].added, badge="New"))
    return flags


def update_flags(update: Update, position: int) -> Sequence[Flag]:
    """The papers that an update added, then each kind of earlier paper that it changed."""
    changes = {
        "added": ("added", update.added),
        "retracted": ("retracted", update.retracted),
        "flagged": ("withdrawn or under concern", update.flagged),
        "deleted": ("deleted from PubMed", update.deleted),
        "abstract": ("given an abstract", update.given_abstract),
        "revised": ("revised in other ways", update.revised),
    }
    when = f"update {position}, {long_date(update.date)}"
    return [
        Flag(f"{kind}-{position}", f"{words[0].upper()}{words[1:]} ({when})", ids, words)
        for kind, (words, ids) in changes.items()
    ]
