"""Listening on loopback, and running until the user stops it.

The link is known before anything heavy is imported, so the browser starts meanwhile.
"""

import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

from pubthemes.app.guard import Guard, Keys
from pubthemes.errors import StorageError, UsageError
from pubthemes.parallel import Workers, one_blas_thread
from pubthemes.progress import Progress

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
"""A browser remembers light or dark for one port only, so the same one is tried first."""
_SWITCH_SECONDS = 0.0005
"""A request waits this long at each turn while a thread computes. Python's own is ten times it."""
_ARCHIVE = "analysis.pubthemes"


class Server:
    """Has its port once it is made, and answers once it is `run`."""

    def __init__(self, directory: Path, port: int | None, workers: Workers) -> None:
        self._root, self._workers = _root(directory), workers
        self._socket = _listening(port)
        port = self._socket.getsockname()[1]
        self._keys = Keys(cookie=f"pubthemes-{port}")
        self._is_analysis = (self._root / _ARCHIVE).is_file()
        start = f"http://{LOOPBACK}:{port}/?{'analysis=.&' * self._is_analysis}token="
        self.link = start + self._keys.token
        # Other users of this computer can read the arguments that a browser was started with.
        self.link_for_one_use = start + self._keys.for_one_use()

    def run(self, progress: Progress) -> None:
        """Until a signal comes. Then the files beside each archive are brought up to date."""
        import uvicorn

        from pubthemes.app.library import Library
        from pubthemes.app.routes import application

        sys.setswitchinterval(_SWITCH_SECONDS)
        library = Library(self._root, self._workers, progress)
        # The limit is the whole process's, so one thread must not lift it under another.
        with one_blas_thread(), closing(library), self._socket:
            library.start("." if self._is_analysis else None)
            config = uvicorn.Config(
                Guard(application(library), self._keys),
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
            uvicorn.Server(config).run([self._socket])


def _root(directory: Path) -> Path:
    if directory.name == _ARCHIVE and directory.is_file():
        directory = directory.parent
    if directory.is_file():
        raise StorageError(f"{directory} is a file. Name a folder, and add the file in the app.")
    if not directory.is_dir():
        raise StorageError(f"{directory} does not exist. Name an analysis, or any folder.")
    return directory.resolve()


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(UsageError):
            return _listening(USUAL_PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UsageError(f"Could not listen on port {port}: {cause}. Try another.") from None
    # asyncio does this only for sockets of its own. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
