"""Prints bib-dedupe's sets of duplicates in a CSV file, and its time, as a last line of JSON.

    PYTHON run_bib_dedupe.py FILE

PYTHON belongs to an environment that has bib-dedupe. Imports and reading are not timed.
"""

import json
import os
import sys

import pandas
from bib_dedupe.bib_dedupe import block, cluster, match, prep


def processor_time():
    return sum(os.times()[:4])


if __name__ == "__main__":
    records = pandas.read_csv(sys.argv[1])
    start = processor_time()
    sets = cluster(match(block(prep(records, cpu=1), cpu=1), cpu=1))
    print(json.dumps({"sets": sets, "seconds": processor_time() - start}))
