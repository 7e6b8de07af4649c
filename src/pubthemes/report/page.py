"""The page: whole in one file, or as the frame that the app fills."""

import base64
import hashlib
import json
import secrets
import zlib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from pubthemes import __version__
from pubthemes.export.outline import Outline, outline, reading_order
from pubthemes.report import assets
from pubthemes.report.payload import PaperPart, review_part
from pubthemes.report.payload.references import references
from pubthemes.result import Result

MOST_ABSTRACTS = 15_000
"""Beyond this many, only the abstracts of each theme's most typical papers are embedded."""


def render(result: Result) -> str:
    """The whole report as HTML. It needs no other file and makes no request."""
    shown = outline(result)
    # Papers of one theme share their words, and pack smaller side by side.
    papers = PaperPart(result, shown.rows[np.argsort(shown.theme_of, kind="stable")])
    left_out = _abstracts_left_out(result, shown)
    abstracts = [None if row in left_out else result.records[row].abstract for row in papers.rows]
    # Deflating holds no lock, so the abstracts are packed while the rest is gathered.
    with ThreadPoolExecutor(1) as beside:
        packing = beside.submit(_packed, abstracts)
        review = review_part(result, papers, shown, left_out)
        details = papers.details(range(len(abstracts)))
        for found in details:
            del found["abstract"]
        packed = {
            "papers": _packed(papers.data),
            "review": _packed(review),
            "details": _packed(details),
            "searched": _packed(papers.searched()),
            "references": _packed(references(result, papers.rows, left_out)),
            "abstracts": packing.result(),
        }
    # The same result gives the same page, yet no text in it can have foreseen its own digest.
    nonce = hashlib.sha256("".join(packed.values()).encode()).hexdigest()[:32]
    modules = assets.inline_modules()
    return _filled("report.html", nonce, modules, "#offline.js", review=review, packed=packed)


def app_page(scripts: str, entry: str, styles: Sequence[str] = ()) -> str:
    """The page with no analysis in it, for a server that has `assets.SCRIPTS` at `scripts`.

    `entry` names the module that starts it, and `styles` are the addresses of further sheets.
    """
    modules = assets.served_modules(scripts)
    return _filled("app.html", secrets.token_hex(16), modules, entry, sheets=styles)


def _filled(template: str, nonce: str, modules: dict[str, str], entry: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("pubthemes.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    return environment.get_template(template).render(
        nonce=nonce,
        modules=modules,
        entry=entry,
        style=assets.styles(),
        version=__version__,
        **values,
    )


def _abstracts_left_out(result: Result, shown: Outline) -> set[int]:
    """The rows of the result whose abstracts do not fit. Each theme keeps as many as the next."""
    if len(shown.rows) <= MOST_ABSTRACTS:
        return set()
    clusters = result.diseases.labels if result.diseases else [""] * len(result.records)
    owners = [placement.theme for placement in result.placements] or clusters
    seen: Counter[str] = Counter()
    depth = {}
    held = set(shown.rows.tolist())
    for row in reading_order(result):
        if row in held and result.records[row].abstract:
            seen[owners[row]] += 1
            depth[row] = seen[owners[row]]
    return set(sorted(depth, key=depth.__getitem__)[MOST_ABSTRACTS:])


def _packed(data: object) -> str:
    """Deflated JSON in Base64: half the size, and no paper's text can be read as markup."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False, check_circular=False)
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()
