"""Putting the template, styles, scripts and data together into one file."""

import base64
import hashlib
import json
import re
import zlib
from importlib.resources import files
from typing import Any

from pubthemes.export.outline import outline
from pubthemes.export.run import counted
from pubthemes.report.account import account, long_date
from pubthemes.report.methods import methods
from pubthemes.report.payload import payload
from pubthemes.result import Result

_STYLES = ("base", "frame", "charts", "tables", "views", "map", "papers", "print")
_IMPORT = re.compile(r'^import [^;]*"\./([\w-]+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:const|function|class) (\w+|\{.*?\})", re.MULTILINE)


def render(result: Result) -> str:
    """The whole report as HTML. It needs no other file and makes no request."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    shown = outline(result)
    data = payload(result, shown)
    script = "".join(_modules("main", set()))
    environment = Environment(
        loader=PackageLoader("pubthemes.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, counted=counted, long_date=long_date)
    told = account(result, shown, data["abstractsEach"])
    return environment.get_template("report.html").render(
        result=result,
        shown=shown,
        account=told,
        methods=methods(result, shown, told),
        style="".join(_asset("styles", f"{name}.css") for name in _STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=_packed(data),
    )


def _asset(folder: str, name: str) -> str:
    return (files("pubthemes.report") / folder / name).read_text(encoding="utf-8")


def _modules(name: str, seen: set[str]) -> list[str]:
    """A script after those that it imports. Each keeps a scope of its own but for its exports."""
    if name in seen:
        return []
    seen.add(name)
    source = _asset("scripts", f"{name}.js")
    needed = [part for other in _IMPORT.findall(source) for part in _modules(other, seen)]
    names = ", ".join(exported.strip("{ }") for exported in _EXPORT.findall(source))
    body = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))
    scoped = f"const {{{names}}} = await (async () => {{\n{body}return {{{names}}};\n}})();\n"
    return [*needed, scoped]


def _packed(data: dict[str, Any]) -> str:
    """Deflated JSON in Base64: half the size, and no paper's text can be read as markup."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(zlib.compress(text.encode(), 2)).decode()
