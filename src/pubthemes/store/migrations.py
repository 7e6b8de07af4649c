"""From each earlier format to the next, on parsed JSON, so that no old class has to be kept.

What a migration cannot know, because it has to be worked out from the papers' text, it leaves
empty for `review.upgrade` to fill in.
"""

import hashlib
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from zipfile import ZipFile

from pubthemes.sources.earlier import lift_extra

Json = dict[str, Any]


class Migration(NamedTuple):
    """Both change their first argument. The manifest is apart, as it is often read alone."""

    manifest: Callable[[Json, ZipFile], None]
    members: Callable[[Json, ZipFile], None]


def _manifest_1(manifest: Json, archive: ZipFile) -> None:
    manifest["identity"] = _identity_1(archive)
    manifest["has_themes"] = "themes.csv" in manifest["files"]


def _members_1(members: Json, archive: ZipFile) -> None:
    members["identity"] = _identity_1(archive)
    members["records"] = list(map(lift_extra, members["records"]))
    members |= dict.fromkeys(("conclusions", "neighbours", "embeddings"))
    members |= {name: [] for name in ("studies", "corrections", "decisions", "new_terms")}
    members |= {"overview": "", "summaries": {}, "successors": {}, "integer_ids": False}
    # An edit holds the titles from before it, so each is judged by the edits that came earlier.
    renamed: set[str] = set()
    for holder in (*members["edits"], members):
        for theme in holder["themes"]:
            theme["title_origin"] = "made" if theme["title_source"] else "typed"
        for group in holder["groups"]:
            group["title_origin"] = "typed" if group["id"] in renamed else "made"
        renamed.update(re.findall(r"^Renamed (G\d+) ", holder.get("description", "")))


def _identity_1(archive: ZipFile) -> str:
    """From the checksums of what no edit changes, which the zip's directory already has."""
    names = ("records.json", "settings.json", "scorer.json", "diseases.json")
    checksums = [archive.getinfo(name).CRC for name in names]
    return hashlib.sha256(repr(checksums).encode()).hexdigest()[:32]


MIGRATIONS = {1: Migration(_manifest_1, _members_1)}
"""By the format that each starts from."""
