"""The folder of Parquet parts that a very large analysis has in place of papers.csv."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from pubthemes.store.files import PARTIAL

MERGED = "_merged.parquet"
"""Lists the duplicates. Readers of a Parquet folder pass over a name that starts with "_"."""


def new_name() -> str:
    """Each analysis has a folder of its own, so the last one stays whole until it is replaced."""
    return f"papers-{secrets.token_hex(4)}"


def part_name(number: int) -> str:
    """The file of one shard."""
    return f"part-{number:05}.parquet"


def remove_parts(folder: Path, name: str) -> None:
    """Removes the parts in `folder / name`, and that folder too unless it holds other files."""
    parts = folder / name
    # The name comes from an archive, which must not be able to point anywhere else.
    if not re.fullmatch(r"papers-[0-9a-f]{8}", name):
        return
    with suppress(OSError):
        if not parts.is_symlink():
            for path in list(parts.iterdir()):
                if re.fullmatch(rf"part-\d+\.parquet|{MERGED}|\..*{PARTIAL}", path.name):
                    path.unlink(missing_ok=True)
            parts.rmdir()
