"""The app's addresses. Each calls what a command calls, and sends the page the outcome."""

import json
from collections.abc import AsyncIterator, Callable
from typing import Any, get_type_hints

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from pubthemes.app import analysis_api, home_api, uploads
from pubthemes.app.library import Library
from pubthemes.app.replies import explained, json_reply
from pubthemes.errors import ConflictError, PubthemesError, StorageError, UsageError
from pubthemes.report import app_page, assets
from pubthemes.sources.limits import MB

MOST_JSON_BYTES = 32 * MB
"""The ids of a million papers fit."""
_TYPES = {".js": "text/javascript", ".css": "text/css"}
"""Not asked of the system, as Windows' registry can be wrong."""
_STATUS = (
    (ConflictError, 409),
    (uploads.TooLargeError, 413),
    (StorageError, 500),
    (PubthemesError | ClientDisconnect, 400),
)


def application(library: Library) -> Starlette:
    """It lets anybody in, so a `Guard` must stand before it."""
    scripts = {
        path.relative_to(assets.SCRIPTS).as_posix(): path
        for path in assets.SCRIPTS.rglob("*")
        if path.suffix in _TYPES
    }

    async def page(_: Request) -> Response:
        return HTMLResponse(app_page("/scripts", "#app/main.js", ["/scripts/app/app.css"]))

    async def script(request: Request) -> Response:
        if not (path := scripts.get(request.path_params["name"])):
            return Response(status_code=404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def upload(request: Request) -> Response:
        name, body = request.query_params.get("name", ""), _body(request, uploads.MOST_BYTES)
        return json_reply({"id": await library.uploads.add(name, body)})

    async def failed(_: Request, error: Exception) -> Response:
        status = next((code for kind, code in _STATUS if isinstance(error, kind)), 500)
        return json_reply({"error": library.uploads.named(explained(error))}, status)

    routes = [
        Route("/", page),
        Route("/scripts/{name:path}", script),
        Route("/api/upload", upload, methods=["POST"]),
        *(_route(call, library) for call in (*home_api.CALLS, *analysis_api.CALLS)),
    ]
    kinds = (PubthemesError, OSError, ClientDisconnect, Exception)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(kinds, failed))


def _route(call: Callable[..., Any], library: Library) -> Route:
    """/api/NAME for a function, which is given those of these arguments that it has:

    `library`; `opened`, the analysis that the address names; and `asked`, the body of a POST.
    """
    wants = get_type_hints(call)

    def answer(name: str, body: bytes) -> Response:
        arguments: dict[str, Any] = {"library": library} if "library" in wants else {}
        if "asked" in wants:
            arguments["asked"] = _decoded(body, wants["asked"])
        if "opened" in wants:
            arguments["opened"] = library.opened(name)
        reply = call(**arguments)
        return reply if isinstance(reply, Response) else json_reply(reply)

    async def endpoint(request: Request) -> Response:
        body = b"".join([chunk async for chunk in _body(request, MOST_JSON_BYTES)])
        return await run_in_threadpool(answer, request.query_params.get("analysis", "."), body)

    path = f"/api/{call.__name__.replace('_', '-')}"
    return Route(path, endpoint, methods=["POST" if "asked" in wants else "GET"])


def _body(request: Request, limit: int) -> AsyncIterator[bytes]:
    return uploads.limited(request.stream(), int(request.headers.get("content-length", 0)), limit)


def _decoded(body: bytes, kind: type) -> Any:
    try:
        return msgspec.convert(json.loads(body), kind)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UsageError(f"The request was not understood: {error}.") from None
