"""The page: whole in one file, or as the frame that the app fills."""

import base64
import hashlib
import secrets
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from pubthemes import __version__
from pubthemes.export.outline import Outline, outline, reading_order
from pubthemes.export.tables import Listing
from pubthemes.parallel import Workers
from pubthemes.report import assets
from pubthemes.report.payload import PaperPart, review_part
from pubthemes.report.payload.papers import Json
from pubthemes.report.payload.references import csv_columns, public_papers, ris_entries
from pubthemes.result import Result
from pubthemes.store.json_text import encoded, in_pieces

MOST_ABSTRACTS = 15_000
"""Beyond this many, only the abstracts of each theme's most typical papers are embedded."""
_LEVEL = 4
"""Of zlib. Level 1 takes 60% of the time, but the page is a sixth larger."""


def render(result: Result) -> str:
    """The whole report as HTML. It needs no other file and makes no request."""
    return report_file(Listing(result), Workers(2)).decode()


def report_file(listing: Listing, workers: Workers) -> bytes:
    """The same in UTF-8."""
    review, packed = _parts(listing, workers)
    # The same result gives the same page, yet no text in it can have foreseen its own digest.
    digest = hashlib.sha256()
    for text in packed.values():
        digest.update(text.encode())
    nonce, modules = digest.hexdigest()[:32], assets.inline_modules()
    pieces = _filled("report.html", nonce, modules, "#offline.js", review=review, packed=packed)
    return b"".join(piece.encode("utf-8", "replace") for piece in pieces)


def _parts(listing: Listing, workers: Workers) -> tuple[Json, dict[str, str]]:
    """The review as it is, and every part of the page's data packed."""
    result = listing.result
    shown = outline(result)
    # Papers of one theme share their words, and pack smaller side by side.
    papers = PaperPart(result, shown.rows[np.argsort(shown.theme_of, kind="stable")])
    left_out = _abstracts_left_out(result, shown)
    bare = {result.records[row].id for row in left_out}
    pack = partial(_packing, workers)
    abstracts = (None if record.id in bare else record.abstract for record in papers.records)
    parts = {"abstracts": pack(abstracts), "papers": pack(papers.data)}
    parts["review"] = pack(review := review_part(result, papers, shown, left_out))
    parts["searched"] = pack(papers.searched())
    parts["details"] = pack(papers.beside_abstracts(range(len(papers.rows))))
    public = public_papers(listing, papers.rows)
    parts["csv"] = pack(csv_columns(listing, papers.rows, public, bare))
    parts["ris"] = pack(ris_entries(result, public))
    return review, {name: part() for name, part in parts.items()}


def app_page(scripts: str, entry: str, styles: Sequence[str] = ()) -> str:
    """The page with no analysis in it, for a server that has `assets.SCRIPTS` at `scripts`.

    `entry` names the module that starts it, and `styles` are the addresses of further sheets.
    """
    modules = assets.served_modules(scripts)
    return "".join(_filled("app.html", secrets.token_hex(16), modules, entry, sheets=styles))


def _filled(
    template: str, nonce: str, modules: dict[str, str], entry: str, **values: Any
) -> Iterator[str]:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("pubthemes.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    return environment.get_template(template).generate(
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


def _packing(workers: Workers, data: Json | Iterator[object]) -> Callable[[], str]:
    """Deflating holds no lock, so a part is packed while the next is gathered."""
    pieces = list(in_pieces(data)) if isinstance(data, Iterator) else [encoded(data)]
    return workers.beside(_packed, pieces)


def _packed(pieces: Sequence[bytes]) -> str:
    """Deflated JSON in Base64: half the size, and no paper's text can be read as markup."""
    deflater = zlib.compressobj(_LEVEL)
    return base64.b64encode(b"".join([*map(deflater.compress, pieces), deflater.flush()])).decode()
