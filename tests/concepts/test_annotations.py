import json

import pytest

from pubthemes.concepts.loading import load_finder
from pubthemes.errors import InputError
from pubthemes.progress import Progress
from pubthemes.records import Record

PAPER = Record("a", "Gout in sailors.", "Water and aspirin eased gout and zorp.", pmid="7")
SPANS = [(0, 4, "Gout"), (27, 34, "aspirin"), (41, 45, "gout"), (50, 54, "zorp")]
ROWS = [
    (0, "Gout", "Disease", "MESH:D006073", "dsyn", "C0018099"),
    (8, "sailors", "Species", "9606", "prog", "C0000001"),
    (17, "Water", "Chemical", "MESH:D014867", "inch,phsu", "C0043047"),
    (27, "aspirin", "Chemical", "D001241", "orch,phsu", "C0004057"),
    (41, "gout", "Disease", "D006073", "dsyn", "C0018099"),
    (50, "zorp", "Disease", "-1", "neop", "C9999999"),
]


def mmi(shift=0):
    return "7|AA|G|gout|1|1|1|4|0:1\n" + "".join(
        f'7|MMI|5.1|{text.title()}|{cui}|[{types}]|["{text}"-ab-1-"{text}"-noun-0]|AB|'
        f"{at + shift}/{len(text)}|C05\n"
        for at, text, _, _, types, cui in ROWS
    )


def metamap_json(shift=0):
    candidates = [
        {
            "CandidateCUI": cui,
            "CandidatePreferred": text.title(),
            "SemTypes": types.split(","),
            "MatchedWords": [text.lower()],
            "ConceptPIs": [{"StartPos": str(at + shift), "Length": str(len(text))}],
        }
        for at, text, _, _, types, cui in ROWS
    ]
    other = {**candidates[0], "CandidateCUI": "C0000002"}
    mappings = [{"MappingCandidates": candidates}, {"MappingCandidates": [other]}]
    document = {"Document": {"Utterances": [{"PMID": "7", "Phrases": [{"Mappings": mappings}]}]}}
    return f"metamap20 [options]\n{json.dumps({'AllDocuments': [document]}, indent=1)}\nDone.\n"


def pubtator(shift=0):
    rows = (
        f"7\t{at + shift}\t{at + shift + len(t)}\t{t}\t{k}\t{id}\n" for at, t, k, id, *_ in ROWS
    )
    return f"7|t|{PAPER.title}\n7|a|{PAPER.abstract}\n{''.join(rows)}7\tCID\tD001241\tD006073\n"


def bioc(shift=0):
    annotations = [
        {
            "infons": {"type": type, "identifier": id},
            "text": text,
            "locations": [{"offset": at + shift, "length": len(text)}],
        }
        for at, text, type, id, *_ in ROWS
    ]
    return json.dumps({"PubTator3": [{"id": "7", "passages": [{"annotations": annotations}]}]})


class Notes(Progress, list):
    def note(self, message):
        self.append(message)


def load(tmp_path, content, papers=(PAPER,), **options):
    (tmp_path / "marks").write_text(content)
    return load_finder(papers, annotations=[tmp_path / "marks"], **options)


@pytest.mark.parametrize("shift", [0, 22])
@pytest.mark.parametrize("write", [mmi, metamap_json, pubtator, bioc])
def test_each_format_gives_the_same_mentions_in_the_papers_own_text(tmp_path, write, shift):
    finder = load(tmp_path, write(shift))
    mentions = [m for m in finder.mentions(PAPER) if m.kind != "species"]
    assert [(m.start, m.end, m.text) for m in mentions] == SPANS
    assert [m.kind for m in mentions] == ["disease", "treatment", "disease", "disease"]
    gout = finder.concept(mentions[0].concept)
    assert gout.id == ("UMLS:C0018099" if write in (mmi, metamap_json) else "MESH:D006073")
    assert "MESH:D001168" in gout.ancestors  # Arthritis
    assert finder.table([PAPER]).shaping_themes().counts.sum() == 4


@pytest.mark.parametrize("write", [pubtator, bioc])
def test_pubtators_species_are_a_facet(tmp_path, write):
    finder = load(tmp_path, write())
    species = [(m.text, m.concept) for m in finder.mentions(PAPER) if m.kind == "species"]
    assert species == [("sailors", "NCBITaxon:9606")]
    table = finder.table([PAPER])
    assert table.counts.sum() - table.shaping_themes().counts.sum() == 1


def test_annotations_of_genes_alone_leave_diseases_to_the_vocabulary(tmp_path):
    notes = Notes()
    finder = load(tmp_path, "7\t50\t54\tzorp\tGene\t1;11\n", progress=notes)
    assert [m.concept for m in finder.mentions(PAPER) if m.kind != "treatment"] == [
        *["MESH:D006073"] * 2,
        "NCBIGene:1",
        "NCBIGene:11",
    ]
    assert "built-in vocabulary" in notes[0]


def test_mmi_positions_may_repeat_or_come_in_pieces(tmp_path):
    paper = Record("7", "Gout, gout.", "Renal and liver failure.")
    rows = (
        '7|MMI|9|Gout|C0018099|[dsyn]|["Gout"-ti-1-"gout"-noun-0]|TI|[0/4],[6/4]|\n'
        '7|MMI|8|Kidney Failure|C0035078|[dsyn]|["x"-ab-1-"renal failure"-noun-0]|AB|12/5,28/7|\n'
    )
    mentions = load(tmp_path, rows, [paper]).mentions(paper)
    assert [m.text for m in mentions] == ["Gout", "gout", "Renal and liver failure"]


def test_what_does_not_match_is_reported(tmp_path):
    notes, bare = Notes(), Record("b", "Asthma")
    content = pubtator() + "7\t3\t8\tmumps\tDisease\tD009107\n8|t|Other\n"
    finder = load(tmp_path, content, [PAPER, bare], progress=notes)
    assert finder.mentions(bare) == []
    assert [note.rpartition(": ")[2] for note in notes] == ["8.", "b.", "mumps in a."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (mmi().replace("7|", "99|"), r"for other papers: their ids \(99\) match none .* \(a\)"),
        (mmi().splitlines()[2], "no disease, symptom or treatment is annotated.*dsyn and neop"),
        ("7\t0\t5\tmumps\tDisease\tD009107\n", "do not fit the papers' text: mumps in a"),
        (mmi()[:70], "line 2 is not a complete MMI row"),
        (pubtator() + "7\t0\t4\n", "line 10 lacks"),
        (metamap_json()[:300], "broken or cut short"),
        ('{"AllDocuments": [{}]}', "lacks the field 'Document'"),
        ('{"AllDocuments": 3}', "not laid out"),
        ('{"id": "7"}', "holds no annotations"),
        ("", "holds no annotations"),
    ],
)
def test_unusable_annotations_name_their_fault(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_real_pubtator3_output(data):
    path = data / "mentions" / "pubtator3.biocjson"
    (document,) = json.loads(path.read_text("utf-8"))["PubTator3"]
    paper = Record(document["id"], *(passage["text"] for passage in document["passages"]))
    notes = Notes()
    mentions = load_finder([paper], annotations=[path], progress=notes).mentions(paper)
    first = {m.kind: (m.start, m.concept) for m in reversed(mentions)}
    assert (first["gene"], first["disease"]) == ((23, "NCBIGene:5609"), (54, "MESH:D008545"))
    assert {"Trametinib", "Dacarbazine"} <= {m.name for m in mentions if m.kind == "treatment"}
    assert notes == []


def test_real_mmi_rows_without_diseases(data):
    with pytest.raises(InputError, match="no disease"):
        load_finder([Record("24119710")], annotations=[data / "mentions" / "metamap.mmi"])
