"""What needs no browser."""

from dataclasses import replace

from report.sample import HOSTILE, hostile, sample, with_records

from pubthemes.export.outline import outline
from pubthemes.records import Search
from pubthemes.report import render
from pubthemes.report.account import account
from pubthemes.report.payload import PaperPart, review_part


def test_same_result_gives_the_same_page():
    assert render(sample()) == render(sample())


def test_no_text_of_a_user_reaches_the_markup():
    html = render(hostile())
    assert HOSTILE not in html
    assert "<img" not in html
    assert html.count("</script>") == 9


def test_broken_characters_do_not_stop_the_page():
    assert render(with_records(sample(), abstract="timolol \ud83d \x00")).encode()


def test_a_search_heads_the_report():
    result = sample()
    search = Search("a OR b", "", hits=900, limit=202, dropped_words=("zzz",))
    result = replace(result, intake=replace(result.intake, search=search))
    told = account(result, outline(result))
    assert told.subject == "a OR b"
    assert told.notes == ("PubMed found 900 records, and 202 were fetched.", *search.repairs)


def test_themes_whose_papers_are_alike_are_related():
    result = sample()
    themes = review_part(result, PaperPart(result))["themes"]
    assert [sorted(theme["related"]) for theme in themes] == [[1], [0, 2], [1, 3], [2]]
