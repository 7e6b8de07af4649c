import pytest

from pubthemes.concepts.entries import Entry
from pubthemes.concepts.finder import Finder
from pubthemes.concepts.loading import load_finder
from pubthemes.errors import InputError
from pubthemes.progress import Progress
from pubthemes.records import Record

TABLE = """\
id\tname\tkind\tsynonyms\tparents
X:1\tWobbly knee\tdisease\tknee wobble|WK\tMESH:D007592
X:2\tZappomycin\ttreatment\t\t
"""
OBO = r"""format-version: 1.2

[Term]
id: X:1
name: Wobbly knee ! a comment
synonym: "knee wobble" EXACT []
synonym: "WK" EXACT ABBREVIATION [PMID:1]
synonym: "limp" BROAD []
is_a: MESH:D007592 {source="x"} ! Joint Diseases

[Term]
id: X:2
name: Zappomycin
is_a: MESH:D000900

[Term]
id: X:3
name: limp
is_obsolete: true

[Typedef]
id: part_of
name: limp
"""
PAPER = Record("1", "Wobbly knees", "A limp, knee wobble or WK, for 3 wk, given zappomycin.")


def load(tmp_path, content, **options):
    path = tmp_path / "mine"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_finder([], vocabularies=[path], **options)


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        OBO,
        OBO.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace("\t", ","),
        TABLE.replace("\t", ";"),
        TABLE.replace("\t", " \t ").replace("|", "; "),
        "My terms, by name\n\n" + TABLE.replace("\nX:2", "\n\t\t\n# drugs\nX:2"),
        TABLE.replace("id\tname\tkind", "ID\tPreferred Name\tType").replace("treatm", "Treatm"),
        TABLE.replace("MESH:D007592", "joint diseases"),
        TABLE.replace("MESH:D007592", "d007592"),
        TABLE.replace("|WK", "") + "X:1\t\t\tWK\n",
        TABLE + TABLE,
        TABLE.replace(" ", "\xa0"),
        OBO.replace(" ", "\xa0"),
    ],
)
def test_a_vocabulary_reads_the_same_however_it_was_saved(tmp_path, content):
    finder = load(tmp_path, content)
    assert [(m.text, m.kind, m.concept, m.name) for m in finder.mentions(PAPER)] == [
        ("Wobbly knees", "disease", "X:1", "Wobbly knee"),
        ("knee wobble", "disease", "X:1", "Wobbly knee"),
        ("WK", "disease", "X:1", "Wobbly knee"),
        ("zappomycin", "treatment", "X:2", "Zappomycin"),
    ]
    assert finder.concept("X:1").ancestors == ("MESH:D007592", "MESH:D009140")


def test_entries_add_to_a_built_in_concept_and_leave_other_finders_alone(tmp_path):
    finder = load(tmp_path, "name\tsynonyms\nAsthma\tthe wheezies\nZorp\n")
    paper = Record("1", "The wheezies, zorp and gout")
    assert [m.concept for m in finder.mentions(paper)] == [
        "MESH:D001249",
        "USER:Zorp",
        "MESH:D006073",
    ]
    assert finder.concept("MESH:D001249") == Finder().concept("MESH:D001249")
    assert [m.text for m in Finder().mentions(paper)] == ["gout"]


def test_a_users_name_wins_and_may_hold_punctuation():
    finder = Finder(
        (Entry("X:1", "gout"), Entry("X:2", "Zorp (late), type 3"), Entry("X:3", "Z-1A"))
    )
    mentions = finder.mentions(Record("1", "Gout, zorp (late), type 3 and Z-1A"))
    assert [mention.concept for mention in mentions] == ["X:1", "X:2", "X:3"]


def test_parents_may_form_a_cycle():
    finder = Finder((Entry("A", "aaa", parents=("B",)), Entry("B", "bbb", "symptom", (), ("A",))))
    assert (finder.concept("A").ancestors, finder.concept("A").kinds) == (("B",), ("symptom",))


def test_an_unknown_parent_is_reported(tmp_path):
    notes = []
    progress = Progress()
    progress.note = notes.append
    load(tmp_path, TABLE.replace("MESH:D007592", "X:404"), progress=progress)
    assert notes == ["Ignored parents that no vocabulary has: X:404."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not OBO, nor a table with a header"),
        ("X:1\tWobbly knee\n", "not OBO, nor a table with a header"),
        ("id\tname\n", "has no concepts"),
        ("id\tname\nX:1\t\n", "line 2 has no name"),
        ("id\tname\nX:1\ta\tb\n", "line 2 has more cells"),
        ('id\tname\nX:1\t"a\nX:2\tb\n', "quotation mark"),
        ("[Term]\nname: Zorp\n", "Zorp has no id"),
        (b"\x00\x01\x02\xff" * 9, "binary"),
    ],
)
def test_a_bad_vocabulary_names_its_fault(tmp_path, content, message):
    with pytest.raises(InputError, match=f"mine: .*{message}"):
        load(tmp_path, content)


FACETS = """\
name,kind,synonyms,parents
Reminder,Interventions,prompt,
Text message,,SMS,Reminder
Aspirin therapy,intervention,,
Aspirin,exposure,zorp,
Reminder response,Outcomes,,
Prognosis,diagnosis,,
"""
NUDGE = Record("1", "Prompts for aspirin therapy", "SMS raised reminder response to zorp in gout.")


@pytest.fixture
def with_facets(tmp_path):
    (tmp_path / "facets.csv").write_text(FACETS)
    return load_finder([], vocabularies=[tmp_path / "facets.csv"])


def test_any_other_kind_is_a_facet_whose_names_hide_no_others(with_facets):
    assert list(with_facets.facets) == ["intervention", "exposure", "outcome", "diagnosis"]
    found = {(m.text, m.kind, m.name) for m in with_facets.mentions(NUDGE)}
    assert found == {
        ("Prompts", "intervention", "Reminder"),
        ("aspirin therapy", "intervention", "Aspirin therapy"),
        ("aspirin", "treatment", "Aspirin"),
        ("aspirin", "exposure", "Aspirin"),
        ("SMS", "intervention", "Text message"),
        ("reminder", "intervention", "Reminder"),
        ("reminder response", "outcome", "Reminder response"),
        ("zorp", "exposure", "Aspirin"),
        ("gout", "disease", "Gout"),
    }
    message = with_facets.concept("USER:intervention:Text message")
    assert message.ancestors == ("USER:intervention:Reminder",)


def test_facets_leave_what_shapes_the_themes_as_it_was(with_facets):
    ours, plain = with_facets.table([NUDGE]).shaping_themes(), Finder().table([NUDGE])
    assert ours.concepts == plain.concepts
    assert (ours.counts != plain.counts).nnz == 0


def test_one_id_cannot_be_in_two_facets(tmp_path):
    (tmp_path / "two.csv").write_text("id,name,kind\nX:1,Pay,outcome\nX:1,Bonus,intervention\n")
    with pytest.raises(InputError, match="X:1 the kind intervention and another"):
        load_finder([], vocabularies=[tmp_path / "two.csv"])
