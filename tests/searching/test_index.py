import re

import pytest
from searching.cases import INVENTED, answer, check, each_case, real

from pubthemes.errors import UsageError
from pubthemes.records import Record
from pubthemes.searching import Index

INDEX = Index(INVENTED)


@each_case("invented")
def test_invented_papers(case):
    check(case, answer(INDEX, case["search"], case.get("typing", False)))


@each_case("beta-blockers")
def test_real_papers(data, case):
    check(case, answer(real(data, "beta-blockers"), case["search"], case.get("typing", False)))


def test_names_with_numbers_agree_with_a_regular_expression(data):
    index = real(data, "cancer-therapy")

    def having(pattern):
        pattern = re.compile(pattern, re.IGNORECASE)
        return {record.id for record in index.records if pattern.search(record.text)}

    pd1 = answer(index, "PD1")["ids"]
    assert pd1 == answer(index, "PD-1")["ids"]
    assert having(r"\bPD-?1\b") <= set(pd1) <= having(r"PD\W{0,2}1(?!\d)")
    il1 = set(answer(index, "IL-1")["ids"])
    assert having(r"\bIL-?1\b") <= il1 <= having(r"IL\W{0,2}1(?!\d)")
    assert having(r"\bIL-12\b") - il1


@pytest.mark.parametrize("search", ["a " * 100_001, "a" * 201, "(" * 60 + "rat" + ")" * 60])
def test_a_search_past_a_limit_is_refused(search):
    with pytest.raises(UsageError, match="too"):
        INDEX.search(search)


@pytest.mark.parametrize("records", [[], [Record("1")]])
def test_papers_with_nothing_in_them(records):
    found = Index(records).search('rat OR "a b"[tiab:~2] OR Li Y[au] OR 2020[dp] OR r*')
    assert not len(found.rows)
