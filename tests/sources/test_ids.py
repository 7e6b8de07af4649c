from dataclasses import replace

from pubthemes.records import Record
from pubthemes.sources.ids import fingerprint


def test_any_change_to_any_record_changes_the_fingerprint():
    one = Record("1", "Asthma")
    changes = [{}, {"title": "\ud800"}, {"title": "\ud801"}, {"extra": {"n": 2**70}}]
    changes += [{"notes": ("a",)}, {"keywords": ("a",)}, {"title": "", "abstract": "Asthma"}]
    assert len({fingerprint([one, replace(one, **change)]) for change in changes}) == len(changes)
    assert fingerprint([one]) == fingerprint([Record("1", "Asthma")])
