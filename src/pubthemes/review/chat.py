"""A client for the chat endpoint that OpenAI defined, and that Ollama and llama.cpp also serve."""

import os
from dataclasses import dataclass

import httpx

from pubthemes.errors import ModelError, UsageError

KEY = "PUBTHEMES_LLM_KEY"
"""A variable of our own, so that a key meant for one service never goes to another by default."""
_TIMEOUT = httpx.Timeout(180, connect=10)
_PASSING = (400, 408, 413, 429)
"""Refusals that may not hold for the next theme."""


@dataclass(frozen=True)
class ChatModel:
    """Call it with a prompt. `url` is a server's address, with or without /v1."""

    url: str
    name: str

    @property
    def endpoint(self) -> httpx.URL:
        """The address that prompts go to."""
        try:
            url = httpx.URL(self.url.strip())
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise UsageError("--llm takes an address such as http://localhost:11434/v1.")
        base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return url.copy_with(path=f"{base}/chat/completions")

    def __call__(self, prompt: str) -> str:
        key, url = os.environ.get(KEY, "").strip(), self.endpoint
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{KEY} holds a character that no key has.", lasting=True)
        try:
            reply = httpx.post(
                url,
                json={"model": self.name, "messages": [{"role": "user", "content": prompt}]},
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=_TIMEOUT,
                # A proxy cannot reach a model on this machine, and should not see the prompt.
                trust_env=url.host not in ("localhost", "127.0.0.1", "::1"),
            )
        except (httpx.HTTPError, httpx.InvalidURL, ImportError, OSError) as error:
            lasting = not isinstance(error, httpx.ReadTimeout | httpx.RemoteProtocolError)
            fault = f"No answer from {url.netloc.decode()} ({type(error).__name__})."
            raise ModelError(fault, lasting=lasting) from None
        if not reply.is_success:
            said = " ".join((reply.text.replace(key, "***") if key else reply.text).split())[:200]
            advice = f" Set {KEY} to your key." if reply.status_code in (401, 403) else ""
            raise ModelError(
                f"{url.netloc.decode()} answered {reply.status_code}: {said}{advice}",
                lasting=reply.status_code < 500 and reply.status_code not in _PASSING,
            )
        try:
            return str(reply.json()["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise ModelError("the reply was no chat completion.") from None
