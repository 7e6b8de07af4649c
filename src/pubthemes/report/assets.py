"""The scripts and styles of the front end.

Scripts are ES modules that import one another by names such as "#store/store.js". An import map
tells the browser where each name is: in the page itself, or on the app's server.
"""

import base64
from pathlib import Path

SCRIPTS = Path(__file__).with_name("scripts")
_STYLES = ("base", "frame", "filters", "charts", "tables", "views", "map", "papers", "print")


def styles() -> str:
    """All the style sheets, in the order in which they overrule one another."""
    folder = Path(__file__).with_name("styles")
    return "".join((folder / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)


def inline_modules() -> dict[str, str]:
    """An import map that holds the source of every module but the app's."""
    return {
        f"#{name}": "data:text/javascript;base64,"
        + base64.b64encode((SCRIPTS / name).read_text(encoding="utf-8").encode()).decode()
        for name in _names()
        if not name.startswith("app/")
    }


def served_modules(base: str) -> dict[str, str]:
    """An import map for a server that has the folder `SCRIPTS` at the address `base`."""
    return {f"#{name}": f"{base.rstrip('/')}/{name}" for name in _names()}


def _names() -> list[str]:
    return sorted(path.relative_to(SCRIPTS).as_posix() for path in SCRIPTS.rglob("*.js"))
