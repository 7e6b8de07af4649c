"""A loopback server that imitates NCBI's E-utilities, faults and all."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from exports import article, article_set

CAP = 9_999
DROP, STALL, CUT = "drop the connection", "say nothing", "stop half way"


class PubMed:
    """`hits` is in order of relevance. `script` holds replies that go before the true ones."""

    def __init__(self):
        self.hits, self.absent, self.script = [], set(), []
        self.requests = []
        self.title = "Paper {}"

    def asked(self, utility):
        return [form for path, form in self.requests if path == f"/{utility}.fcgi"]

    def fetched(self):
        return [pmid for form in self.asked("efetch") for pmid in form["id"].split(",")]

    def answer(self, path, form):
        if path == "/efetch.fcgi":
            pmids = sorted(set(form["id"].split(",")) - self.absent)
            return article_set(*(article(p, self.title.format(p), f"Text {p}.") for p in pmids))
        hits = self.hits if form.get("sort") == "relevance" else sorted(self.hits, reverse=True)
        if span := re.fullmatch(r"\(.*\) AND (\d+):(\d+)\[UID\]", form["term"]):
            low, high = map(int, span.groups())
            hits = [pmid for pmid in hits if low <= pmid <= high]
        result = {
            "count": str(len(hits)),
            "idlist": list(map(str, hits[: min(int(form.get("retmax", 20)), CAP)])),
            "querytranslation": f"{form['term']}[All Fields]",
        }
        return json.dumps({"esearchresult": result})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        pubmed = self.server.pubmed
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        pubmed.requests.append((self.path, form))
        scripted = pubmed.script.pop(0) if pubmed.script else None
        if scripted == STALL:
            self.rfile.read(1)  # until the client gives up
        if scripted in (DROP, STALL):
            return
        true = scripted in (None, CUT)
        status, body, *headers = (200, pubmed.answer(self.path, form)) if true else scripted
        body = body.encode()
        self.send_response(status)
        for name, value in (("Content-Length", len(body)), *headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if scripted == CUT else body)

    def log_message(self, *args):
        pass


@contextmanager
def serve():
    """The imitation, and its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.pubmed = PubMed()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.pubmed, f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
