"""The real command, in a process of its own, and a client that has followed its link."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

COMMAND = (sys.executable, "-c", "from pubthemes.cli import main; main()")


@dataclass
class App:
    process: subprocess.Popen
    root: Path
    link: str
    client: httpx.Client

    @property
    def address(self):
        return self.link.partition("/?")[0]

    def call(self, name, body=None, analysis="."):
        method = "GET" if body is None else "POST"
        return self.client.request(method, f"/api/{name}", json=body, params={"analysis": analysis})

    def ask(self, *arguments, **named):
        reply = self.call(*arguments, **named)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def edit(self, analysis, command, based_on=None, **fields):
        based_on = based_on or self.ask("state", analysis=analysis)["revision"]
        body = {"command": {"command": command, **fields}, "basedOn": based_on}
        return self.call("edit", body, analysis)

    def upload(self, name, content):
        return self.client.post("/api/upload", params={"name": name}, content=content).json()["id"]

    def finished(self, task, cancel=False):
        while task["status"] == "running":
            time.sleep(0.05)
            task = self.ask("task", {"id": task["id"], "cancel": cancel})
        return task


@contextmanager
def running(root, *options, **environment):
    """No test of the app may find a PubMed but its own."""
    environment = {"PUBTHEMES_EUTILS_URL": "unset://", **environment}
    with subprocess.Popen(
        [*COMMAND, "open", "--port", "0", "-j", "1", *(options or ["--no-browser"])],
        cwd=root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            link = process.stdout.readline().strip()
            with httpx.Client(base_url=link.partition("/?")[0], timeout=120, trust_env=False) as c:
                c.get(link)
                yield App(process, root, link, c)
        finally:
            process.kill()
