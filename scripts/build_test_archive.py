"""Write the small archive of invented papers that every later release must open.

Rerun it only until its format is released. A new format gets a file of its own beside it.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pubthemes
from pubthemes.store.archive import FORMAT

TESTS = Path(__file__).resolve().parents[1] / "tests"


def main() -> None:
    sys.path.insert(0, str(TESTS))
    from synthetic import SUBJECTS, papers

    subjects = list(SUBJECTS)
    first = papers(60, 0, subjects[:5])
    with TemporaryDirectory() as scratch:
        vocabulary = Path(scratch, "own.tsv")
        vocabulary.write_text("id\tname\nOWN:1\tcortical spreading\n")
        analysis = pubthemes.analyze([*first, first[0]], vocabulary=vocabulary, runs=20)
        theme = dict(analysis.papers_table()[["label", "theme"]].to_numpy())
        analysis.rename(theme["Asthma"], "Wheeze, β₂ and all that")
        analysis.merge(theme["Glaucoma"], theme["Migraine Disorders"], title="Eyes and heads")
        analysis.update([replace(first[1], retracted=True), *papers(12, 1, subjects[5:])])
        analysis.hide(theme["Heart Failure"])
        analysis.save(Path(scratch, "out"))
        target = TESTS / "store" / f"format-{FORMAT}.pubthemes"
        target.write_bytes(Path(scratch, "out", "analysis.pubthemes").read_bytes())
    print(f"{target.name}: {target.stat().st_size:,} bytes, {analysis}")


if __name__ == "__main__":
    main()
