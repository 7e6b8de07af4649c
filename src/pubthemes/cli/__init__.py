"""The `pubthemes` command: arguments in, one library call, progress and messages out."""

import sys


def main() -> None:
    """Run the command line."""
    from pubthemes.cli.app import app

    # Results are UTF-8 on every platform, also when they are piped.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    app(prog_name="pubthemes")
