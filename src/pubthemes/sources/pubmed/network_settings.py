"""Which of the environment's proxy and certificate settings is at fault, in plain words.

A proxy's address may hold a password, so only the variables' names are ever shown.
"""

import os
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

_PROXIES = ("https_proxy", "http_proxy", "all_proxy")
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def why_unusable(error: Exception) -> str:
    """Why no client could be made."""
    proxies = _set(*_PROXIES)
    if isinstance(error, OSError):
        name = next(iter(_set(*_CERTIFICATES, "SSLKEYLOGFILE")), "The list of certificates")
        cause = "does not exist" if isinstance(error, FileNotFoundError) else "cannot be used"
        return f"{name} names a file that {cause}. Correct or unset it to reach PubMed."
    for name, value in proxies.items():
        if value.lower().startswith("socks"):
            return (
                f"{name} names a SOCKS proxy. Give an http:// proxy there, or unset it. "
                'A socks5:// proxy works once "httpx[socks]" is installed beside pubthemes.'
            )
    for name, value in _set("no_proxy").items():
        for host in value.split(","):
            if "[" in host or ("::" in host and "/" in host):
                return (
                    f"{name} holds {host.strip()}, which cannot be read. Write an IPv6 address "
                    "with no brackets or range, as in ::1, or take it out."
                )
    names = " or ".join([*proxies, *_set("no_proxy")]) or "A proxy setting"
    return f"{names} cannot be read. Write a proxy as http://host:port, or unset it."


def why_untrusted() -> str:
    """Why the server's certificate was refused."""
    if names := list(_set(*_CERTIFICATES)):
        return f"PubMed's certificate is not among those in {names[0]}. Correct or unset it."
    return (
        "PubMed's certificate could not be verified. If your institution inspects secure "
        "traffic, set SSL_CERT_FILE to its certificate."
    )


def route(url: str) -> str:
    """Words for the proxy that a request goes through, if there is one."""
    parts = urlsplit(url)
    names = list(_set(f"{parts.scheme}_proxy", "all_proxy"))
    return f" through the proxy in {names[0]}" if names and not proxy_bypass(parts.netloc) else ""


def _set(*names: str) -> dict[str, str]:
    spellings = (spelling for name in names for spelling in (name, name.upper()))
    return {name: os.environ[name] for name in spellings if os.environ.get(name)}
