from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.records import Record

RECORDS = [
    Record("1", "Asthma and fever", "Asthma again, and aspirin."),
    Record("2", "Nothing here"),
    Record("3", "", "Retinopathy of prematurity, and fever."),
]


def cells(table, matrix):
    return [
        {table.concepts[column].name: int(row[column]) for column in row.nonzero()[0]}
        for row in matrix.toarray()
    ]


def test_counts_each_mention_once_and_titles_apart():
    table = Finder().table(RECORDS)
    assert cells(table, table.counts) == [
        {"Asthma": 2, "Fever": 1, "Aspirin": 1},
        {},
        {"Retinopathy of prematurity": 1, "Fever": 1},
    ]
    assert cells(table, table.in_title) == [{"Asthma": 1, "Fever": 1}, {}, {}]


def test_holds_the_ancestors_of_every_concept_in_it():
    concepts = Finder().table(RECORDS).concepts
    ids = [concept.id for concept in concepts]
    assert ids == sorted(ids)
    assert {above for concept in concepts for above in concept.ancestors} < set(ids)


def test_shards_stack_to_the_whole():
    whole = Finder().table(RECORDS)
    stacked = ConceptTable.stack(Finder().table(part) for part in (RECORDS[:2], [], RECORDS[2:]))
    assert stacked.concepts == whole.concepts
    assert cells(stacked, stacked.counts) == cells(whole, whole.counts)
    assert cells(whole, whole.rows([2, 0]).in_title) == [{}, {"Asthma": 1, "Fever": 1}]
