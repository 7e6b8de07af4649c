"""A small finished analysis, and ways to run commands on it and read their files."""

import csv
import io
import json
from dataclasses import asdict, fields, replace
from functools import cache, partial

import msgspec
from synthetic import SUBJECTS, papers
from typer.testing import CliRunner

from pubthemes.cli.app import app
from pubthemes.parallel import SERIAL
from pubthemes.pipeline.job import Job
from pubthemes.result import Result
from pubthemes.review import assign as assigning
from pubthemes.review.commands import AddPapers
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import from_objects
from pubthemes.store import arrays
from pubthemes.workspace import Workspace

KNOWN, NOVEL = list(SUBJECTS)[:5], list(SUBJECTS)[5:]
FIRST = [
    replace(paper, pmid=str(1000 + n), doi=f"10.1000/Paper{n}")
    for n, paper in enumerate(papers(100, 0, KNOWN))
]
MORE = papers(10, 1, KNOWN)
OTHER_FIELD = papers(15, 2, NOVEL)


def fit(records, workers=SERIAL, **settings):
    return analyze(
        from_objects(records), Job(Settings(**{"runs": 20, **settings}), workers=workers)
    )


def apply(result, *commands, workers=SERIAL):
    workspace = Workspace(result, workers=workers)
    for command in commands:
        workspace.apply(command)
    return workspace.result


def update(result, papers, workers=SERIAL):
    return apply(result, AddPapers(papers), workers=workers)


def assign(result, records):
    return assigning.assign(result, records, Workspace(result).context())


def save(result, folder, **options):
    Workspace(result).save(folder, **options)


def load(folder):
    return Workspace.open(folder).result


@cache
def fitted(method="consensus"):
    """Five themes, one for each of the subjects in KNOWN."""
    return fit(FIRST, method=method)


def theme_of(result):
    return {r.id: p.theme for r, p in zip(result.records, result.placements, strict=True)}


def theme_on(result, subject):
    """The id of the one theme that holds the first papers on a subject."""
    [id] = {theme_of(result)[paper.id] for paper in FIRST if paper.label == subject}
    return id


def state(result, without=()):
    """Every field in a form that can be compared, arrays included."""
    return {
        field.name: msgspec.to_builtins(
            getattr(result, field.name), enc_hook=partial(arrays.encode, {})
        )
        for field in fields(Result)
        if field.name not in without
    }


def run(*arguments):
    outcome = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert "Traceback" not in outcome.stderr
    return outcome


def rows(source):
    """The rows of a CSV file or text."""
    text = source if isinstance(source, str) else source.read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def write(path, records):
    names = ("id", "title", "abstract", "year", "journal", "mesh", "pmid", "doi", "label")
    lines = (json.dumps({name: asdict(record)[name] for name in names}) for record in records)
    path.write_text("\n".join(lines), "utf-8")
    return path


def contents(folder):
    """The bytes of each file that a user sees."""
    return {p.name: p.read_bytes() for p in folder.glob("[!.]*") if p.is_file()}
