"""Titles from a language model, against a server on loopback that speaks the chat API."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from reviewing import apply, contents, fitted, load, run, save

import pubthemes
from pubthemes.errors import ModelError
from pubthemes.review.commands import Rename
from pubthemes.workspace import Workspace


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            httpd.asked.append((self.path, self.headers["Authorization"], body))
            status, content = httpd.answer(len(httpd.asked))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.asked, httpd.answer = [], lambda n: (200, f'"Title {n}."')
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture
def out(tmp_path):
    save(apply(fitted(), Rename("T1", "Mine")), tmp_path)
    return tmp_path


def retitle(out, url):
    return run("edit", out, "retitle", "--llm", url, "--model", "small")


@pytest.mark.parametrize("ending", ["", "/v1", "/v1/", "/v1/chat/completions"])
def test_it_is_one_edit_that_skips_typed_titles(server, out, ending):
    before, outcome = load(out), retitle(out, server.url + ending)
    assert "no abstract" in outcome.stderr
    assert [(t.title, t.title_origin) for t in load(out).themes[:2]] == [
        ("Mine", "typed"),
        ("Title 1", "model"),
    ]
    assert [(path, key, body["model"]) for path, key, body in server.asked] == [
        ("/v1/chat/completions", None, "small")
    ] * 4
    run("edit", out, "undo")
    assert load(out).themes == before.themes


def test_no_abstract_is_sent_and_the_key_is_never_kept(server, out, monkeypatch):
    monkeypatch.setenv("PUBTHEMES_LLM_KEY", "sesame-123")
    retitle(out, server.url)
    assert {key for _, key, _ in server.asked} == {"Bearer sesame-123"}
    assert "We studied" not in json.dumps(server.asked)
    assert "sesame" not in repr(load(out)) and b"sesame" not in b"".join(contents(out).values())


def test_a_failed_empty_or_overlong_reply_keeps_the_old_title(server, out):
    replies = [(500, "x"), (200, None), (200, "word " * 40), (200, "<think>\nhm</think>\nGood")]
    server.answer = lambda n: replies[n - 1]
    old = [theme.title for theme in load(out).themes]
    assert retitle(out, server.url).stderr.count("keeps its title") == 3
    assert [theme.title for theme in load(out).themes] == [*old[:4], "Good"]


def test_a_refusal_stops_at_once_and_changes_nothing(server, out, monkeypatch):
    monkeypatch.setenv("PUBTHEMES_LLM_KEY", "sesame-123")
    server.answer, before = lambda _: (401, "sesame-123 is wrong"), contents(out)
    outcome = retitle(out, server.url)
    assert outcome.exit_code == 1 and "401" in outcome.stderr and "sesame" not in outcome.stderr
    assert len(server.asked) == 1 and contents(out) == before
    assert retitle(out, "localhost:11434").exit_code == 2


def test_any_function_can_write_the_titles():
    analysis = pubthemes.Analysis(Workspace(fitted()))
    analysis.retitle(lambda prompt: prompt.split("Terms: ")[1].split(";")[0].upper())
    assert [t.title for t in analysis.themes] == [t.terms[0].text.upper() for t in analysis.themes]
    with pytest.raises(ModelError, match="division by zero"):
        analysis.retitle(lambda prompt: 1 / 0)
