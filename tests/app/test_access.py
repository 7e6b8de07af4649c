"""No one else gets in, and the app stays in its folder. Every request goes to our own server."""

import asyncio
import http.client
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import eutils
import httpx
import pytest
from app.serving import running
from reviewing import FIRST, fitted, load, run, save, write

from pubthemes.app import analysis_api, home_api, uploads
from pubthemes.app.server import _listening

CALLS = [f"/api/{call.__name__}" for call in (*home_api.CALLS, *analysis_api.CALLS)]
ADDRESSES = ["/", "/scripts/app/main.js", "/scripts/app/app.css", "/api/upload", "/nothing", *CALLS]


@pytest.fixture
def stranger(app):
    with httpx.Client(base_url=app.address, trust_env=False) as client:
        yield client


def test_it_listens_on_loopback_only(app):
    assert urlsplit(app.link).hostname == "127.0.0.1"
    with _listening(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_without_the_token_every_address_is_refused(app, stranger):
    [cookie] = app.client.cookies
    for address in ADDRESSES:
        for method in ("GET", "POST", "HEAD", "OPTIONS"):
            assert stranger.request(method, address).status_code == 403
        assert stranger.get(address, params={"token": "wröng"}).status_code == 403
        assert stranger.get(address, params={"token": ""}).status_code == 403
        assert stranger.get(address, headers={"Cookie": f"{cookie}="}).status_code == 403
    assert not stranger.cookies


def test_the_token_is_exchanged_for_a_cookie_and_leaves_the_address(app, stranger):
    reply = stranger.get(f"{app.link}&analysis=a+b")
    assert (reply.status_code, reply.headers["location"]) == (303, "/?analysis=a+b")
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert "SameSite=lax" in reply.headers["set-cookie"]
    page = stranger.get("/")
    assert page.status_code == 200
    assert page.headers["content-security-policy"] == "frame-ancestors 'none'"
    assert app.link.rpartition("=")[2] not in page.text + reply.headers["set-cookie"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1.elsewhere.invalid"},
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_the_cookie_is_of_no_use_to_another_site(app, name, headers):
    revision = app.ask("state", analysis=name)["revision"]
    body = {"command": {"command": "Hide", "ids": ["T1"]}, "basedOn": revision}

    def edit(headers):
        return app.client.post(f"/api/edit?analysis={name}", json=body, headers=headers)

    assert app.client.get("/api/analyses", headers=headers).status_code == 403
    assert edit(headers).status_code == 403
    assert not load(app.root / name).edits
    assert edit({"Origin": app.address, "Sec-Fetch-Site": "same-origin"}).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER names a script")
def test_the_browser_is_started_with_a_token_that_works_once(tmp_path):
    browser, told = tmp_path / "browser", tmp_path / "told"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{told}.part" && mv "{told}.part" "{told}"\n')
    browser.chmod(0o700)
    with running(tmp_path, ".", BROWSER=str(browser)) as app:
        deadline = time.monotonic() + 30
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        link = told.read_text().strip()
        assert link != app.link
        assert [httpx.get(link, trust_env=False).status_code for _ in range(2)] == [303, 403]


def test_an_uploads_name_never_chooses_a_path(app, tmp_path):
    content = write(tmp_path / "papers.jsonl", FIRST[:3]).read_bytes()
    before = set(app.root.parent.rglob("*"))
    names = ["../escaped.jsonl", "../../escaped.jsonl", str(tmp_path / "escaped.jsonl"), "a\\..\\b"]
    ids = [app.upload(name, content) for name in names]
    made = [path for path in set(app.root.parent.rglob("*")) - before if path.is_file()]
    made = [path for path in made if path.read_bytes() == content]
    assert {path.name for path in made} == set(ids)
    assert {path.parent.parent for path in made} == {app.root}
    assert not (tmp_path / "escaped.jsonl").exists()
    assert [read["name"] for read in app.ask("preview", {"files": ids})] == names


def test_it_reads_nothing_outside_its_folder(app, name):
    outside = app.root.parent / "outside"
    save(fitted(), outside)
    (app.root / "linked").symlink_to(outside)
    for asked in ("../outside", str(outside), "linked", f"{name}/../../outside"):
        assert "There is no analysis" in app.call("state", analysis=asked).json()["error"]
    assert "linked" not in [one["name"] for one in app.ask("analyses")]
    assert app.call("preview", {"files": [str(outside / "papers.csv")]}).status_code == 400
    assert app.call("output", {"text": "../../outside/run.json"}, name).status_code == 400
    assert app.client.get("/scripts/%2e%2e/page.py").status_code == 404
    typed = app.upload("The list", str(outside / "papers.csv").encode())
    assert app.call("known", {"files": [typed]}, name).status_code == 400


@pytest.mark.parametrize("bad", ["../out", "a/b", "a\\b", "..", ".", "", "C:", "nul", "x" * 81])
def test_a_new_analysis_is_named_by_one_plain_folder(app, bad):
    assert "names a folder" in app.call("analyze", {"name": bad, "demo": True}).json()["error"]


def test_an_upload_over_the_stated_limit_is_refused_unread(app):
    connection = http.client.HTTPConnection(urlsplit(app.link).netloc, timeout=30)
    headers = {
        "Cookie": "=".join(*app.client.cookies.items()),
        "Content-Length": app.ask("about")["mostUploadBytes"] + 1,
    }
    connection.request("POST", "/api/upload?name=big.ris", headers=headers)
    reply = connection.getresponse()
    assert (reply.status, "limit of 1,024 MB" in reply.read().decode()) == (413, True)
    connection.close()


def test_an_upload_that_states_no_length_is_cut_off_and_removed(tmp_path):
    async def endless():
        while True:
            yield b"x" * 100

    def add():
        asyncio.run(uploads.Uploads(tmp_path).add("a", uploads.limited(endless(), 0, 1000)))

    # Playwright keeps an event loop running on the main thread.
    with ThreadPoolExecutor(1) as thread, pytest.raises(uploads.TooLargeError):
        thread.submit(add).result()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_keys_reach_their_services_and_never_the_page(app, name, pubmed, keys):
    pubmed.script.append((400, json.dumps({"error": f"API key {keys['NCBI_API_KEY']} invalid"})))
    told = [app.call("hits", {"query": "asthma"}).text]
    assert pubmed.requests[-1][1]["api_key"] == keys["NCBI_API_KEY"]
    with eutils.serve() as (model, address):
        model.script.append((401, f"Bad key {keys['PUBTHEMES_LLM_KEY']}"))
        asked = {"url": address, "name": "m", "basedOn": ""}
        told.append(app.finished(app.ask("retitle", asked, name))["error"])
    assert "answered 401" in told[-1]
    told += [app.call(call, analysis=name).text for call in ("about", "review", "papers")]
    told.append(app.client.get("/").text)
    assert not [key for key in keys.values() if key in " ".join(told)]


def test_a_bad_folder_or_a_busy_port_is_one_line(app, tmp_path):
    (tmp_path / "refs.ris").touch()
    assert "does not exist" in run("open", tmp_path / "absent").stderr
    assert "is a file" in run("open", tmp_path / "refs.ris").stderr
    busy = run("open", tmp_path, "--port", urlsplit(app.link).port, "--no-browser")
    assert (busy.exit_code, "Could not listen on port" in busy.stderr) == (2, True)
