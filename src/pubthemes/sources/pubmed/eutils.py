"""Requests to NCBI's E-utilities, within its rate limit and with bounded retries."""

import os
import re
import threading
import time
from collections.abc import Callable, Mapping
from types import TracebackType
from typing import Self, TypeVar
from urllib.parse import quote_plus

import httpx
import tenacity

from pubthemes import __version__
from pubthemes.errors import FetchError
from pubthemes.sources import limits
from pubthemes.sources.pubmed import network_settings

T = TypeVar("T")

BASE_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
INTERVAL, INTERVAL_WITH_KEY = 0.35, 0.11
"""Seconds between requests, for 3 a second and for 10."""
ATTEMPTS = 5
BACKOFF = 1.0
"""Seconds before the first retry. Each further wait is twice the last."""
TIMEOUT = 60.0
"""Seconds of silence. A reply that trickles in may take ten times as long in all."""
_LONGEST_WAIT = 60.0
_LARGEST_REPLY = 8 * limits.RECORD_BYTES


class BadReplyError(Exception):
    """A reply that is not the answer. Its wording never says whether a retry would help."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class _Pace:
    """NCBI's limit is per user, so every client in the process shares one pace."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.last = float("-inf")

    def wait(self, interval: float) -> None:
        with self.lock:
            time.sleep(max(0.0, self.last + interval - time.monotonic()))
            self.last = time.monotonic()


_PACE = _Pace()


def base_url() -> str:
    """NCBI's address, or the one that replaces it."""
    return (os.environ.get("PUBTHEMES_EUTILS_URL") or BASE_URL).rstrip("/") + "/"


class Eutils:
    """A connection to E-utilities. The API key goes in the body of a POST, and nowhere else."""

    def __init__(self) -> None:
        self._key = os.environ.get("NCBI_API_KEY", "").strip()
        self._email = os.environ.get("NCBI_EMAIL", "").strip()
        identity = {"email": self._email, "api_key": self._key}
        self._always = {"db": "pubmed", "tool": "pubthemes"}
        self._always |= {name: value for name, value in identity.items() if value}
        try:
            self._http = httpx.Client(
                timeout=httpx.Timeout(TIMEOUT, connect=TIMEOUT / 6),
                headers={"User-Agent": f"pubthemes/{__version__}"},
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            raise FetchError(network_settings.why_unusable(error)) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._http.close()

    def ask(self, utility: str, form: Mapping[str, str | int], parse: Callable[[bytes], T]) -> T:
        """The parsed reply. `parse` raises BadReplyError for an error inside HTTP 200."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(BadReplyError),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_backoff,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._post(utility, form)))
        except BadReplyError as error:
            cause = str(error)
        raise FetchError(f"PubMed gave no usable answer in {ATTEMPTS} tries: {cause}.")

    def _post(self, utility: str, form: Mapping[str, str | int]) -> bytes:
        _PACE.wait(INTERVAL_WITH_KEY if self._key else INTERVAL)
        url = f"{base_url()}{utility}.fcgi"
        try:
            with self._http.stream("POST", url, data={**self._always, **form}) as reply:
                body = self._masked(_body(reply))
        except (httpx.UnsupportedProtocol, httpx.InvalidURL):
            raise FetchError("PUBTHEMES_EUTILS_URL is not an http or https address.") from None
        except httpx.HTTPError as error:
            detail = summary(self._masked(str(error).encode())) or type(error).__name__
            if "CERTIFICATE_VERIFY_FAILED" in detail:
                raise FetchError(network_settings.why_untrusted()) from None
            route = network_settings.route(url)
            raise BadReplyError(f"the connection{route} failed ({detail})") from None
        if reply.status_code == httpx.codes.OK:
            return body
        if re.search(rb"(?i)api key (?:invalid|not wellformed)|invalid api.key", body):
            raise FetchError("PubMed refused the API key. Correct or unset NCBI_API_KEY.")
        pause = reply.headers.get("Retry-After", "")
        cause = f"HTTP {reply.status_code} {summary(body)}".strip()
        raise BadReplyError(cause, float(pause) if pause.isdecimal() else 0)

    def _masked(self, body: bytes) -> bytes:
        """NCBI's errors quote the request. Its secrets go before anything else sees the reply."""
        secrets = {self._key: b"[API key]"}
        # In a record, the user's address is that of an author.
        if "@" in self._email and (b"<PMID" not in body or b"<ERROR" in body):
            secrets[self._email] = b"[e-mail]"
        for secret, mask in secrets.items():
            for form in {secret, quote_plus(secret), secret.replace("@", "%40")} - {""}:
                body = re.sub(re.escape(form.encode()), mask, body, flags=re.IGNORECASE)
        return body


def summary(body: bytes) -> str:
    """The gist of an error page, on one line."""
    text = re.sub(r"<[^>]*>", " ", body[:5000].decode("utf-8", "replace"))
    return " ".join(text.split())[:200].rstrip(".")


def _body(reply: httpx.Response) -> bytes:
    body = bytearray()
    deadline = time.monotonic() + 10 * TIMEOUT
    for piece in reply.iter_bytes():
        body += piece
        if len(body) > _LARGEST_REPLY:
            raise FetchError(
                f"PubMed's reply is over the limit of {_LARGEST_REPLY // limits.MB} MB."
            )
        if time.monotonic() > deadline:
            raise BadReplyError("the reply came too slowly")
    return bytes(body)


def _backoff(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.retry_after if isinstance(error, BadReplyError) else 0
    return min(max(BACKOFF * 2 ** (state.attempt_number - 1), asked), _LONGEST_WAIT)
