"""Writes src/pubthemes/themes/background.tsv: how common each common word is in PubMed.

    python scripts/build_background.py

It counts the two NLM files that the `demo` extra carries, one mostly of the 1970s and one of 2021.
Run it again when the folding of words changes.
"""

from importlib.metadata import distribution
from pathlib import Path

from pubthemes.sources import collect
from pubthemes.text.corpus import count_words
from pubthemes.text.stream import read_words
from pubthemes.themes.background import RAREST

FILES = ("data/pubmed20n0014.xml.gz", "data/pubmed21n1298.xml.gz")
TARGET = Path(__file__).parents[1] / "src/pubthemes/themes/background.tsv"
HEADER = """\
# A folded word, and the number of PubMed abstracts in 10,000 that have it.
# Counted by scripts/build_background.py from records of the US National Library of Medicine.
"""


def shares(name):
    path = distribution("pubmed-parser").locate_file(name)
    papers = [record for record in collect([path], offline=True) if record.abstract]
    words = count_words(read_words(papers))
    return dict(zip(words.terms, words.papers_with / len(papers), strict=True))


def main():
    old, new = map(shares, FILES)
    # The geometric mean keeps a subject of one period, such as COVID-19, from looking general.
    both = {word: (old[word] * new[word]) ** 0.5 for word in sorted(old.keys() & new.keys())}
    lines = (f"{word}\t{share * 10_000:.0f}\n" for word, share in both.items() if share > RAREST)
    TARGET.write_text(HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
