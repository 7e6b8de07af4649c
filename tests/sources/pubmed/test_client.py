"""The PubMed client, over real HTTP to the loopback imitation."""

import json
import logging
import os
import random
import traceback
from pathlib import Path

import exports
import pytest
from eutils import CUT, DROP, STALL
from exports import PAPERS, Notes

from pubthemes.errors import FetchError
from pubthemes.records import Search
from pubthemes.sources import collect, count_hits, fetch
from pubthemes.sources.pubmed import cache, esearch, eutils

KEY = "0123456789abcdef0123456789abcdef0123"
FAULTS = [
    (429, '{"error":"API rate limit exceeded"}'),
    (400, ""),
    (500, "Server error"),
    (200, ""),
    (200, "<html><body>Down for maintenance</body></html>"),
    (200, '{"error":"Backend failed"}'),
    (200, '{"esearchresult":{"ERROR":"Backend failed","count":"0","idlist":[]}}'),
    (200, "<eFetchResult><ERROR>Backend failed</ERROR></eFetchResult>"),
    (200, "<PubmedArticleSet><ERROR>Backend failed</ERROR></PubmedArticleSet>"),
    (200, "<PubmedArticleSet><PubmedArticle>"),
    (200, '{"esearchresult":{"count":"2","idlist":[]}}'),
    DROP,
    CUT,
]


def ids(papers):
    return [int(paper.id) for paper in papers]


def find(query, limit=None, notes=None):
    with eutils.Eutils() as client:
        return list(map(int, esearch.find(client, query, limit, notes or Notes())[0]))


def test_a_query(pubmed, monkeypatch):
    monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
    pubmed.hits = random.Random(0).sample(range(1, 10**7), 450)
    pubmed.absent = {str(pubmed.hits[3])}
    notes = Notes()
    papers = collect(query="wombat & sleep", progress=notes)
    assert ids(papers) == pubmed.hits[:3] + pubmed.hits[4:]
    assert (papers[0].abstract, papers[0].source) == (f"Text {pubmed.hits[0]}.", "PubMed")
    assert papers.intake.search == Search("wombat & sleep", "wombat & sleep[All Fields]", 450)
    assert papers.intake.not_returned == (str(pubmed.hits[3]),)
    assert notes.totals["Fetching from PubMed"] == notes.steps == 450
    assert [len(form["id"].split(",")) for form in pubmed.asked("efetch")] == [200, 200, 50]
    assert {(form["tool"], form["email"]) for _, form in pubmed.requests} == {
        ("pubthemes", "me@example.org")
    }


def test_a_limit_takes_the_best_matches_and_says_what_it_left(pubmed):
    pubmed.hits, notes = [5, 9, 1, 7], Notes()
    assert ids(collect(query="a", limit=2, progress=notes)) == [5, 9]
    assert notes.notes == ["Taking 2 of 4 hits (the best matches); 2 left."]


def test_past_the_cap(pubmed):
    pubmed.hits = [*random.Random(0).sample(range(39_000_000, 39_100_000), 25_000), 1, 50_000_001]
    found = find("a OR b")
    assert sorted(found) == sorted(pubmed.hits)
    assert found[:9999] == pubmed.hits[:9999]


def test_a_limit_past_the_cap_goes_on_with_the_newest(pubmed):
    pubmed.hits, notes = random.Random(0).sample(range(1, 40_000_000), 60_000), Notes()
    found = find("a", 10_500, notes)
    assert found == pubmed.hits[:9999] + sorted(pubmed.hits[9999:], reverse=True)[:501]
    assert "then the newest); 49,500 left" in notes.notes[0]


def test_ranges_that_do_not_add_up_are_an_error(pubmed):
    pubmed.hits = list(range(1, 10_001))
    pubmed.script = [None, None, (200, '{"esearchresult":{"count":"0","idlist":[]}}')]
    with pytest.raises(FetchError, match="counted 10,000 hits but listed only 0"):
        find("a")


def test_too_many_hits_are_refused_after_one_request(pubmed):
    pubmed.hits = list(range(1, esearch.MOST_HITS + 2))
    with pytest.raises(FetchError, match=r"50,001 hits.*--limit 50001"):
        collect(query="cancer")
    assert len(pubmed.requests) == 1


@pytest.mark.parametrize("fault", FAULTS, ids=str)
def test_a_passing_fault_is_retried(pubmed, fault):
    pubmed.hits, pubmed.script = [1, 2], [fault, None, fault, fault]
    assert ids(collect(query="a")) == [1, 2]
    assert len(pubmed.requests) == 5


@pytest.mark.parametrize("fault", FAULTS, ids=str)
@pytest.mark.parametrize("before", [[], [None]], ids=["search", "fetch"])
def test_a_lasting_fault_is_an_error_and_never_zero_hits(pubmed, fault, before):
    pubmed.hits, pubmed.script = [1, 2], before + [fault] * 20
    with pytest.raises(FetchError, match="no usable answer in 5 tries") as caught:
        collect(query="a")
    assert len(pubmed.requests) == len(before) + 5
    assert "\n" not in str(caught.value)


def test_silence_times_out(pubmed, monkeypatch):
    monkeypatch.setattr(eutils, "TIMEOUT", 0.2)
    pubmed.script = [STALL] * 2
    monkeypatch.setattr(eutils, "ATTEMPTS", 2)
    with pytest.raises(FetchError, match="timed out"):
        fetch(["1"])


@pytest.fixture
def waits(pubmed, monkeypatch):
    """The client's pauses, on a clock that only they advance."""

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds
            asked.append(round(seconds, 2))

    asked, clock = [], Clock()
    monkeypatch.setattr(eutils, "time", clock)
    monkeypatch.setattr("tenacity.nap.time", clock)
    monkeypatch.setattr(eutils, "_PACE", eutils._Pace())
    for name, usual in USUAL.items():
        monkeypatch.setattr(eutils, name, usual)
    return asked


USUAL = {name: getattr(eutils, name) for name in ("INTERVAL", "INTERVAL_WITH_KEY", "BACKOFF")}


@pytest.mark.parametrize(("key", "pause"), [("", 0.35), (KEY, 0.11)])
def test_the_rate_limit(pubmed, waits, monkeypatch, key, pause):
    monkeypatch.setenv("NCBI_API_KEY", key)
    pubmed.hits = list(range(1, 402))
    collect(query="a")
    assert waits == [0, pause, pause, pause]


def test_backoff_doubles_and_heeds_retry_after(pubmed, waits):
    pubmed.script = [(429, ""), (429, ""), (429, "", ("Retry-After", "30")), (429, "")]
    fetch(["1"])
    assert list(filter(None, waits)) == [1, 2, 30, 8]


@pytest.mark.parametrize(
    "fault",
    [
        (400, json.dumps({"error": "API key invalid", "api-key": KEY})),
        (429, json.dumps({"error": "API rate limit exceeded", "api-key": KEY})),
        (200, json.dumps({"error": f"Bad request: api_key={KEY}"})),
    ],
)
def test_the_key_appears_nowhere(pubmed, monkeypatch, caplog, fault):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    pubmed.hits, notes = [1], Notes()
    papers = collect(query="a", progress=notes)
    pubmed.script = [fault] * 5
    with pytest.raises(FetchError) as caught:
        collect(query="a", progress=notes)
    assert {form["api_key"] for _, form in pubmed.requests} == {KEY}
    (stored,) = Path(os.environ["PUBTHEMES_CACHE"]).iterdir()
    seen = [
        caplog.text,
        notes.notes,
        papers.intake,
        papers.records,
        stored.name,
        stored.read_bytes(),
    ]
    assert KEY not in str([*seen, *traceback.format_exception(caught.value)])


def test_an_interrupted_fetch_resumes(pubmed):
    pubmed.hits, pubmed.script = list(range(1, 301)), [None, None] + [DROP] * 5
    with pytest.raises(FetchError, match="go on from the 200 records"):
        collect(query="a")
    pubmed.requests.clear()
    assert ids(collect(query="a")) == pubmed.hits
    assert pubmed.fetched() == [str(pmid) for pmid in range(201, 301)]


def test_a_rerun_fetches_only_what_is_new_or_stale(pubmed, monkeypatch):
    first = fetch(["1"])
    pubmed.title = "Revised {}"
    assert fetch(["1", "2"])[0] == first[0]
    assert pubmed.fetched() == ["1", "2"]
    assert fetch(["1"], refresh=True)[0].title == "Revised 1"
    monkeypatch.setattr(cache, "FRESH_DAYS", -1)
    fetch(["2"])
    assert pubmed.fetched() == ["1", "2", "1", "2"]


def test_a_record_that_has_gone_leaves_the_cache(pubmed):
    fetch(["1"])
    pubmed.absent = {"1"}
    fetch(["1"], refresh=True)
    assert fetch(["1"]).intake.not_returned == ("1",)


def test_a_damaged_cache_does_not_stop_the_fetch(pubmed):
    fetch(["1"])
    next(Path(os.environ["PUBTHEMES_CACHE"]).iterdir()).write_bytes(b"junk" * 500)
    notes = Notes()
    assert ids(fetch(["1"], progress=notes)) == [1]
    assert "without the cache" in notes.notes[0]


def test_pmid_lists_and_pubmed_csv_are_completed(pubmed, save):
    pubmed.absent = {"31000003"}
    table = "PMID,Title,Journal/Book,Decision\n31000001,Paper,Gut,include\n"
    papers = collect([save(table, "a.csv"), save("31000002\n31000003\n", "b.txt")])
    assert [(p.abstract, p.source) for p in papers] == [
        ("Text 31000001.", "a.csv"),
        ("Text 31000002.", "b.txt"),
        ("", "b.txt"),
    ]
    assert (papers[0].extra, papers.intake.not_returned) == ({"Decision": "include"}, ("31000003",))
    assert (len(pubmed.requests), papers.intake.merges) == (1, ())


def test_no_other_file_causes_traffic_and_offline_forbids_all(pubmed, save):
    bare = [paper | {"abstract": ""} for paper in PAPERS]
    for write in exports.WRITERS:
        assert len(collect(save(write(bare)))) == 2
    assert len(collect(save("31000001\n"), offline=True)) == 1
    assert pubmed.requests == []


def test_the_recorded_replies(pubmed, data):
    def recorded(name):
        return 200, (data / "eutils" / name).read_text("utf-8")

    pubmed.script = [recorded("esearch_ok.json"), recorded("efetch_no_records.xml")]
    intake = collect(query="CRISPR base editing", limit=3).intake
    assert (intake.search.hits, len(intake.not_returned)) == (2712, 3)
    assert '"gene editing"[MeSH Terms]' in intake.search.translation

    pubmed.script, notes = [recorded("esearch_empty.json")], Notes()
    papers = collect(query="zzqxv", progress=notes)
    assert (len(papers), papers.intake.search.dropped_words) == (0, ("zzqxv",))
    assert "zzqxv" in notes.notes[-1]

    pubmed.script = [recorded("efetch_batch.xml")]
    assert fetch(["19008416"])[0].title.startswith("Genomic loss of microRNA-101")

    pubmed.script = [recorded("esearch_backend_error.json")] * 5
    with pytest.raises(FetchError, match="Search Backend failed"):
        collect(query="a")
    pubmed.script = [recorded("epost_error.xml")] * 5
    with pytest.raises(FetchError, match="Empty ID list"):
        fetch(["1"])


def test_how_pubmed_repaired_the_query(pubmed):
    result = {
        **{"count": "1", "idlist": ["1"], "querytranslation": "a"},
        "errorlist": {"phrasesnotfound": ["zzq"], "fieldsnotfound": ["tiabb"]},
        "warninglist": {
            **{"phrasesignored": ["the"], "quotedphrasesnotfound": ['"wombat nap"']},
            "outputmessages": ["(", "AND", "Restrictions achieved. start and count adjusted"],
        },
    }
    pubmed.script, notes = [(200, json.dumps({"esearchresult": result}))], Notes()
    search = collect(query="a", progress=notes).intake.search
    assert notes.notes == list(search.repairs)
    assert [sentence.partition(": ")[2] for sentence in search.repairs] == [
        *("zzq; the.", '"wombat nap".', "tiabb.", "(; AND."),
    ]
    assert ["left" in sentence for sentence in search.repairs] == [True, False, False, False]


def test_counting_hits_fetches_nothing(pubmed):
    pubmed.hits = list(range(1, 60_001))
    assert count_hits("a") == Search("a", "a[All Fields]", 60_000)
    assert [form["retmax"] for _, form in pubmed.requests] == ["0"]


@pytest.mark.parametrize("quoted", ["Me+x@Example.org", "me%2Bx%40example.org"])
def test_the_email_is_masked_in_errors_but_not_in_records(pubmed, monkeypatch, quoted):
    monkeypatch.setenv("NCBI_EMAIL", "me+x@example.org")
    pubmed.title = quoted
    assert fetch(["1"])[0].title == quoted
    pubmed.script = [(400, f"Bad request: email={quoted}")] * 5
    with pytest.raises(FetchError, match=r"email=\[e-mail\]"):
        fetch(["2"])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("ALL_PROXY", "socks4://jo:secret@127.0.0.1:{port}", "ALL_PROXY names a SOCKS proxy"),
        ("https_proxy", "ftp://jo:secret@127.0.0.1:{port}", "https_proxy .*cannot be read"),
        ("no_proxy", "127.0.0.1,[::1]", r"no_proxy holds \[::1\]"),
        ("SSL_CERT_FILE", "{folder}/absent.pem", "SSL_CERT_FILE names a file that does not exist"),
        ("SSL_CERT_FILE", "{folder}/junk.pem", "SSL_CERT_FILE names a file that cannot be used"),
    ],
)
def test_a_bad_network_setting_is_named(pubmed, monkeypatch, save, name, value, cause):
    port = os.environ["PUBTHEMES_EUTILS_URL"].rpartition(":")[2]
    monkeypatch.setenv(name, value.format(port=port, folder=save("junk", "junk.pem").parent))
    with pytest.raises(FetchError, match=cause) as caught:
        fetch(["1"])
    assert "secret" not in str(caught.value)
