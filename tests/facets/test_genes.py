import pytest

from pubthemes.facets import studies_of
from pubthemes.facets.gene_names import gene_named
from pubthemes.facets.genes import gene_mentions
from pubthemes.records import Record
from pubthemes.text.document import Document


def found(abstract):
    document = Document(Record("1", "Title", abstract))
    mentions = gene_mentions(document)
    assert all(document.text[m.start : m.end] == m.text for m in mentions)
    return [(mention.text, mention.name) for mention in mentions]


@pytest.mark.parametrize(
    ("symbol", "spellings"),
    [
        ("TP53", ["TP53", "p53", "tumor protein p53"]),
        ("ERBB2", ["HER2", "HER-2", "ErbB2"]),
        ("IL6", ["IL-6", "IL6", "IL 6", "interleukin-6", "Interleukin 6"]),
        ("TNF", ["TNF-α", "TNF-alpha", "TNFalpha", "tumour necrosis factor alpha"]),
        ("CD274", ["PD-L1", "B7-H1", "programmed death-ligand 1"]),
        ("KRAS", ["KRAS", "K-ras", "Kras"]),
        ("NFkappaB", ["NF-κB", "NF-kappa B", "NF-kB"]),
        ("AKT family", ["Akt"]),
    ],
)
def test_synonyms_are_joined(symbol, spellings):
    for spelling in spellings:
        assert found(f"We measured {spelling} expression in cells.") == [(spelling, symbol)]


def test_a_study_has_each_gene_once_with_its_first_words():
    document = Document(Record("1", "HER2 and p53", "TP53 and ERBB2 mutations."))
    assert [value[::2] for value in studies_of([document])[0].genes] == [
        ("ERBB2", "HER2"),
        ("TP53", "p53"),
    ]
    assert gene_mentions(document)[1].concept == "HGNC:11998"


def test_an_abbreviation_means_what_the_paper_defines():
    other = "The COPD assessment test (CAT) was given. CAT expression of protein and genes rose."
    assert found(other) == []
    assert found("We measured catalase (CAT). CAT fell.") == [
        ("catalase", "CAT"),
        ("CAT", "CAT"),
        ("CAT", "CAT"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The aims were met, and the impact was large.",
        "Proteins of cycling cells raised Ca2+ and eGFR, and gene expression, on March 1.",
        "The AA genotype and the Arg allele of the gene changed protein expression.",
        "Streptozotocin (STZ) changed gene and protein expression.",
        "Patients had a PET scan.",
    ],
)
def test_words_and_measures_are_no_genes(text):
    assert found(text) == []


def test_an_ambiguous_symbol_needs_a_word_beside_it():
    assert found("MET amplification was seen. MET was high.") == [("MET", "MET")] * 2


def test_ids_and_names_give_symbols():
    assert [gene_named(name) for name in ("NCBIGene:7157", "pd-1", "", "zzz")] == [
        *("TP53", "PDCD1", None, None)
    ]
