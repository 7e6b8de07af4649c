"""What goes to the page: JSON, files, and errors in the app's own words."""

import io
import re
import zipfile
from urllib.parse import quote

from starlette.responses import Response

from pubthemes.errors import PubthemesError, SettingError
from pubthemes.export.formats import Export
from pubthemes.store.json_text import encoded

_SETTINGS = {
    "n_themes": "The number of themes",
    "seed_themes": "The list of your own themes",
    "stop_words": "The list of words to leave out",
    "detail": "The detail",
}
_OPTIONS = (
    (r"To read that as the (\w+), give --column .*", r"Choose the \1's column under “Columns”."),
    (r"name one, as in --column .*", "choose one under “Columns”."),
    (r"Narrow it, take the best matches with --limit .*", "Narrow it, or say how many to take."),
    (r"--limit", "The number of hits to take"),
    (r"--llm takes an address", "The model needs an address"),
    (r"; see \w+\.csv", ""),
    (r", or analyse the papers again with --replace", ""),
)
"""Advice that names a command's option, and what to say in the app."""


def json_reply(data: object, status: int = 200) -> Response:
    """`data` may be encoded already."""
    content = data if isinstance(data, bytes) else encoded(data)
    return Response(content, status, media_type="application/json")


def file_reply(made: Export) -> Response:
    """One file as it is, or several in a zip."""
    if made.folder:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in made.files.items():
                archive.writestr(name, content)
        name, content = f"{made.folder}.zip", packed.getvalue()
    else:
        [(name, content)] = made.files.items()
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


def in_app_words(message: str) -> str:
    """A message that was written for the command line."""
    for pattern, words in _OPTIONS:
        message = re.sub(pattern, words, message)
    return message


def explained(error: Exception) -> str:
    """The cause of a failure, in one line."""
    if isinstance(error, SettingError):
        name, fault = error.args
        return f"{_SETTINGS.get(name, name)} {fault}"
    if isinstance(error, PubthemesError):
        return in_app_words(str(error))
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    if isinstance(error, MemoryError):
        return "This computer ran out of memory."
    return f"pubthemes met a fault of its own ({type(error).__name__}). Its window has the details."
