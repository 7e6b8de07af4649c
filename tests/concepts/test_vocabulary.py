from pubthemes.concepts.kinds import CLINICAL_KINDS
from pubthemes.concepts.vocabulary import HEAD, NOTHING, TAIL, built_in
from pubthemes.concepts.words import name_key


def test_every_id_leads_to_a_concept():
    vocabulary = built_in()
    named = {*vocabulary.index.values(), *vocabulary.acronyms.values()} - {HEAD, NOTHING, TAIL}
    for id in named | vocabulary.rows.keys():
        concept = vocabulary.concept(id)
        assert concept.name and concept.kinds and set(concept.kinds) <= set(CLINICAL_KINDS)
        assert id not in concept.ancestors
        assert all(above in vocabulary.rows for above in concept.ancestors)


def test_the_table_was_built_with_todays_word_keys():
    """If this fails after a change to `fold` or `name_key`, run scripts/build_vocabulary.py."""
    vocabulary = built_in()
    headings = [vocabulary.concept(id) for id in vocabulary.rows if id.startswith("MESH:D")]
    plain = [c.name for c in headings if not c.general and c.name.replace(" ", "").isalpha()]
    lost = [name for name in plain if not name.isupper() and name_key(name) not in vocabulary.index]
    assert len(plain) > 5000
    assert lost == ["Emetics", "Gambling", "Illusions"]  # edits.toml bans these names.


def test_only_uninformative_concepts_are_general():
    general = {id: built_in().concept(f"MESH:{id}").general for id in GENERAL + SPECIFIC}
    assert [id for id in general if general[id]] == GENERAL


GENERAL = ["D004194", "D013577", "D013812", "D009369", "D003643"]
"""Disease, Syndrome, Therapeutics, Neoplasms, Death."""
SPECIFIC = ["D001943", "D010146", "D007167"]
