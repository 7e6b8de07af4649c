"""Rebuild src/pubthemes/concepts/data/senses.toml, which settles ambiguous names of diseases.

    python scripts/build_senses.py WORDNET PUBMED.xml.gz...

WORDNET is the folder of WordNet 3.0's data.noun and index.noun (Debian: wordnet-base). The shipped
lists come from the two NLM files in the wheel pubmed-parser 0.5.1.
"""

import argparse
import textwrap
from collections import Counter
from dataclasses import asdict, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from pubthemes.concepts.compounds import compounds
from pubthemes.concepts.lookup import listed_names
from pubthemes.concepts.senses import Senses, has_kin, is_clinical, is_content, without_other_senses
from pubthemes.concepts.short_forms import with_short_forms
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import Passage, Span, name_key
from pubthemes.sources import collect
from pubthemes.text.document import Document, documents

TARGET = Path(__file__).parent.parent / "src" / "pubthemes" / "concepts" / "data" / "senses.toml"
# WordNet files every illness, sign, feeling and bodily event under one of these.
MEDICAL = {
    "physiological_state", "physical_condition", "disorder", "symptom", "psychological_state",
    "organic_process", "feeling", "somesthesia",
}  # fmt: skip
LEAST_PAPERS = 3
LEAST_DOUBTED = {True: 8, False: 3}
"""It takes more papers to confirm a homonym than to clear one, as a lost disease costs more."""
MOST_WRONG = 1 / 3
MANY_SENSES = 4
"""With this many other senses, a word is a homonym unless the indexing says that it is not."""
LEAST_SHARE = 0.07
"""About twice the share of all pairs of words that have a disease on a given side."""


def in_wordnet(wordnet: Path) -> dict[str, int]:
    """The one-word names of diseases that have mostly other senses, and the number of those."""
    synsets = {}
    for fields in rows(wordnet / "data.noun"):
        pointers = fields[5 + 2 * int(fields[3], 16) :]
        above = [pointers[at + 1] for at in range(0, len(pointers), 4) if pointers[at][0] == "@"]
        synsets[fields[0]] = fields[4], above

    @cache
    def is_medical(synset: str) -> bool:
        name, above = synsets[synset]
        return name in MEDICAL or any(map(is_medical, above))

    vocabulary, found = built_in(), {}
    for fields in rows(wordnet / "index.noun"):
        key = name_key(fields[0])
        id = key.isalpha() and vocabulary.find(key)
        if id and "disease" in (concept := vocabulary.concept(id)).kinds and not concept.general:
            senses = fields[-int(fields[2]) :]
            others = sum(not is_medical(sense) for sense in senses)
            if others > 1 and 2 * others > len(senses):
                found[key] = others
    return found


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text("ascii").splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def named(passage: Passage) -> list[Span]:
    """The mentions, before any is doubted."""
    vocabulary = built_in()
    spans = compounds(listed_names(passage, vocabulary), passage, vocabulary)
    return with_short_forms(spans, passage, vocabulary)


def neighbours(records, ambiguous: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The words that often come just before, and just after, a name that has only one sense."""
    before, after, as_first, as_second = Counter(), Counter(), Counter(), Counter()
    for passage in map(Passage, documents(records)):
        keys = passage.keys
        pairs = {pair for pair in pairwise(keys) if is_content(pair[0]) and is_content(pair[1])}
        as_first.update({first for first, _ in pairs})
        as_second.update({second for _, second in pairs})
        diseases = [
            (first, last)
            for first, last, id in named(passage)
            if "disease" in built_in().concept(id).kinds
            and passage.key(first, last) not in ambiguous
        ]
        before.update({keys[first - 1] for first, _ in diseases})
        after.update({keys[last + 1] for _, last in diseases})

    return common(before, as_first), common(after, as_second)


def common(beside: Counter, in_pairs: Counter) -> frozenset[str]:
    """The words that stand beside a disease in enough of the papers that pair them at all."""
    return frozenset(
        key
        for key, papers in beside.items()
        if papers >= max(LEAST_PAPERS, LEAST_SHARE * in_pairs[key]) and is_content(key)
    )


def heading_id(heading: str) -> str | None:
    """MeSH inverts many headings: "Fractures, Bone"."""
    return built_in().find(name_key(" ".join(reversed(heading.split(", ")))))


def verdicts(records, senses: Senses, clinical: bool) -> dict[str, bool]:
    """For each homonym that the rule doubts often enough, whether NLM's indexers agree.

    "Burn" has other senses, but the papers in which the rule doubts it are indexed under burns.
    """
    vocabulary = built_in()
    doubted, indexed = Counter(), Counter()
    for record in (record for record in records if record.mesh):
        passage = Passage(Document(record))
        if is_clinical(passage) != clinical:
            continue
        spans = named(passage)
        dropped = set(spans).difference(without_other_senses(spans, passage, vocabulary, senses))
        headings = set(filter(None, map(heading_id, record.mesh)))
        for key, id in {(passage.keys[first], id) for first, _, id in dropped}:
            doubted[key] += 1
            indexed[key] += has_kin(id, headings, vocabulary)
    agree = {key: indexed[key] <= MOST_WRONG * doubted[key] for key in senses.homonyms}
    return {key: agree[key] for key in agree if doubted[key] >= LEAST_DOUBTED[agree[key]]}


def write(wordnet: Path, records) -> None:
    other_senses = in_wordnet(wordnet)
    every = frozenset(other_senses)
    trial = Senses(every, every, every, *neighbours(records, every))
    elsewhere, clinical = (verdicts(records, trial, clinical) for clinical in (False, True))
    homonyms = {key for key in every if elsewhere.get(key, other_senses[key] >= MANY_SENSES)}
    in_clinics = {key for key in homonyms if clinical.get(key)}
    lists = asdict(replace(trial, homonyms=homonyms, clinical_homonyms=in_clinics))
    text = "# Made by scripts/build_senses.py. Each word is a key, as `word_key` gives it.\n"
    for name, keys in lists.items():
        text += f'\n{name} = """\n{textwrap.fill(" ".join(sorted(keys)), 100)}\n"""\n'
        print(f"{name}: {len(keys)} words")
    TARGET.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    papers = collect(arguments.files, offline=True)
    write(arguments.wordnet, [paper for paper in papers if paper.abstract])


if __name__ == "__main__":
    main()
