"""The `pubthemes` command: arguments in, one library call, progress and messages out."""

import signal
import sys


def main() -> None:
    """Run the command line."""
    from pubthemes.cli.app import app
    from pubthemes.parallel import tune_interpreter

    tune_interpreter()
    # Results are UTF-8 on every platform, also when they are piped.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    # By default `kill` would leave helper processes and half-written files behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # On Windows, Typer would turn `--query vaccin*` into the name of a folder.
    app(prog_name="pubthemes", windows_expand_args=False)
