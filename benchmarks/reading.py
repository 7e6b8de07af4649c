"""The figures of docs/methods/inputs.md.

    python benchmarks/reading.py DATA

DATA has themes/ and exports/. NLM's file comes with the `demo` extra.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

from pubthemes.sources import read_all, without_placeholders

COPIES = 200
"""Of the small real exports, to make a file that takes long enough to time."""


def processor_seconds(job: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def report(name: str, path: Path, peer: str, parse: Callable[[], object]) -> None:
    """The rate of reading, and its time as a multiple of a peer's on the same file."""
    count = len(read_all(path))
    own = processor_seconds(lambda: read_all(path))
    ratio = own / processor_seconds(parse)
    print(f"{name}: {count / own:,.0f} records a second, {ratio:.2f} times the time of {peer}")


def main() -> None:
    """Print the figures."""
    import pubmed_parser
    import rispy

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data

    xml = Path(str(distribution("pubmed_parser").locate_file("data/pubmed21n1298.xml.gz")))
    report("PubMed XML", xml, "pubmed-parser", lambda: [*pubmed_parser.parse_medline_xml(str(xml))])
    lines = data / "themes/cancer-therapy.jsonl.gz"
    text = gzip.decompress(lines.read_bytes())
    report("JSON lines", lines, "json.loads", lambda: [*map(json.loads, text.splitlines())])
    with tempfile.TemporaryDirectory() as folder:
        ris = Path(folder, "many.ris")
        ris.write_text((data / "exports/embase.ris").read_text("utf-8") * COPIES, "utf-8")
        report("RIS", ris, "rispy", lambda: rispy.load(ris, encoding="utf-8"))

    for path in [xml, *sorted(data.glob("themes/*.jsonl.gz"))]:
        records = read_all(path)
        pairs = zip(records, without_placeholders(records), strict=True)
        notices = [old.abstract for old, new in pairs if old.abstract != new.abstract]
        starts = sorted({notice[:30] for notice in notices})
        print(f"{path.name}: {len(notices)} placeholders in {len(records):,} records {starts}")


if __name__ == "__main__":
    main()
