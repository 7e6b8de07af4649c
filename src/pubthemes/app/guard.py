"""Who gets in: a browser on this computer that has followed the printed link, and no other page."""

import re
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
"""With any port, as an SSH tunnel may change it."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = "Open the link that `pubthemes open` printed. Each start has a new one."


def _secret() -> str:
    return secrets.token_hex(24)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@dataclass
class Keys:
    """The secrets of one run. A browser keeps cookies by host, so `cookie` names the port."""

    cookie: str
    token: str = field(default_factory=_secret)
    session: str = field(default_factory=_secret)
    _unused: str = ""

    def for_one_use(self) -> str:
        """A token that works once."""
        self._unused = _secret()
        return self._unused

    def redeem(self, token: str) -> bool:
        """Whether a link's token earns the cookie."""
        if self._unused and _same(token, self._unused):
            self._unused = ""
            return True
        return _same(token, self.token)


@dataclass
class Guard:
    """Stands before every address of `app`."""

    app: ASGIApp
    keys: Keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._own_answer(Request(scope)) or self.app)(scope, receive, with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        headers, keys = request.headers, self.keys
        # Another name for this address is another site's, whose DNS was pointed here.
        if not _LOOPBACK.fullmatch(host := headers.get("host", "")):
            return PlainTextResponse("pubthemes answers only at 127.0.0.1 and localhost.", 403)
        is_page = request.method == "GET" and request.scope["path"] == "/"
        # A link on any site may lead to the page. A plain GET has no Origin, but has this header.
        is_own = is_page or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not is_own or headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("pubthemes answers only its own page.", 403)
        has_cookie = _same(request.cookies.get(keys.cookie, ""), keys.session)
        token = request.query_params.get("token") if is_page else None
        if token is not None and (keys.redeem(token) or has_cookie):
            rest = urlencode({k: v for k, v in request.query_params.items() if k != "token"})
            response = RedirectResponse(f"/?{rest}" if rest else "/", 303)
            response.set_cookie(keys.cookie, keys.session, httponly=True, samesite="lax")
            return response
        return None if has_cookie else PlainTextResponse(_NO_TOKEN, 403)
