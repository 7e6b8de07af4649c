"""run.json: how an analysis was made, and what became of every record."""

import json
from dataclasses import asdict, dataclass

from pubthemes.result import Result


@dataclass(frozen=True)
class Counts:
    """`read` = `duplicates` + `papers`, and `papers` = `placed` + `unplaced`."""

    read: int
    duplicates: int
    unreadable: int
    papers: int
    without_abstract: int
    retracted: int
    not_english: int
    placed: int
    unplaced: int
    in_disease_clusters: int
    themes: int
    disease_clusters: int

    def percent(self, count: int) -> str:
        """The share of the papers, rounded down so that 100% means all."""
        return f"{100 * count // max(self.papers, 1)}%"


def counts(result: Result) -> Counts:
    """The account of the records in numbers."""
    total = result.tally
    return Counts(
        read=sum(source.records for source in result.intake.sources),
        duplicates=total.duplicates,
        unreadable=len(result.intake.unreadable),
        papers=total.papers,
        without_abstract=total.without_abstract,
        retracted=total.retracted,
        not_english=total.not_english,
        placed=total.placed,
        unplaced=total.papers - total.placed,
        in_disease_clusters=total.in_disease_clusters,
        themes=len(result.themes),
        disease_clusters=len(result.clusters),
    )


def run_json(result: Result) -> bytes:
    """The content of run.json."""
    run = {
        "date": result.date,
        "versions": dict(result.versions),
        "settings": result.settings,
        "counts": counts(result),
        "seconds": {stage: round(seconds, 3) for stage, seconds in result.seconds.items()},
        "notes": result.notes,
        # The originals are whole records, which the archive keeps.
        **{name: value for name, value in vars(result.intake).items() if name != "originals"},
        "conflicts": result.intake.conflicts,
        "retracted": [record.id for record in result.records if record.retracted],
        "concern": [record.id for record in result.records if record.concern],
        "withdrawn": [record.id for record in result.records if record.withdrawn],
        "history": [{"date": c.date, "change": c.description} for c in result.history],
        "updates": result.updates,
    }
    if result.totals:
        # The parts have these lists in full; here they would be cut short.
        for name in ("merges", "retracted", "concern", "withdrawn"):
            del run[name]
        run["parts"] = result.totals.parts
    text = json.dumps(run, default=asdict, indent=2, ensure_ascii=False)
    return f"{text}\n".encode("utf-8", "replace")


def counted(number: int, noun: str) -> str:
    """A count with its noun, such as "1 paper" or "1,200 papers"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
