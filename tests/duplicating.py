"""Small records for the tests of duplicates."""

from dataclasses import replace

from hypothesis import strategies as st

from pubthemes.sources import Papers, as_records, deduplicate, match

TITLE = "Night noise and TNF-α in captive wombats"
TEXT = "We kept twelve wombats beside a busy road for a year and measured how they slept."
OTHER = "Sir, the authors overlook the diet of their animals, which changed in the winter."
DOI = "10.1000/Abc"
ROWS = st.lists(
    st.fixed_dictionaries(
        {"title": st.sampled_from([TITLE, TITLE.upper(), "Editorial", "Diet of wombats"])},
        optional={
            "id": st.sampled_from(["a", "b", "1"]),
            "pmid": st.integers(1, 3),
            "doi": st.sampled_from([DOI, "10.1000/two"]),
            "abstract": st.sampled_from([TEXT, f"{TEXT} ©", OTHER]),
            "year": st.integers(2018, 2020),
            "authors": st.sampled_from(["Roe A", "Poe B"]),
            "pages": st.sampled_from(["10-19", "20-29"]),
            "verdict": st.sampled_from(["in", "out"]),
        },
    ),
    min_size=1,
    max_size=10,
)


def records(*rows):
    return [replace(r, source=f"{n}.ris") for n, r in enumerate(as_records(rows), 1)]


def merged(*rows):
    return deduplicate(Papers(tuple(records(*rows))))


def paper(title=TITLE, **fields):
    return {"title": title, **fields}


def cited(title=TITLE, **fields):
    place = {"journal": "Gut", "year": 2020, "volume": 3, "issue": 1, "pages": "10-19"}
    return paper(title, **{"authors": "Roe A", **place, **fields})


def updated(papers, batch):
    matches = match(batch, papers)
    every = [*(matches.known.get(old.id, old) for old in papers), *matches.new]
    return Papers(tuple(sorted(every, key=lambda record: record.id)), matches.intake)
