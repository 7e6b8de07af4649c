"""How large an input may be. Each limit is far above what NLM's own files need."""

from pubthemes.errors import InputError

MB = 2**20
TEXT_CHARACTERS = 1_000_000
"""The title and abstract of one paper."""
RECORD_BYTES = 64 * MB
"""One record, with its authors and references."""
NESTING = 256
"""libxml2's own limit, which JSON is held to as well."""
LOADED_BYTES = 1024 * MB
"""A text file or workbook, decompressed. These are read whole."""
STREAMED_BYTES = 32 * 1024 * MB
"""An XML file, decompressed."""
EXPANSION = 400
"""How many times a file may grow when decompressed, once it is past `RECORD_BYTES`."""


def check_size(size: int, stored: int, limit: int) -> None:
    """Refuse content of `size` bytes that came out of `stored` bytes."""
    if size > limit:
        raise InputError(f"it holds more than the limit of {limit // MB:,} MB; split it")
    if size > RECORD_BYTES and size > EXPANSION * stored:
        raise InputError(f"it grows past the limit of {EXPANSION} times when decompressed")


def check_record(line: int, text: int, whole: int) -> None:
    """Refuse a record with this many characters in its title and abstract, and in all."""
    for size, limit, what in ((text, TEXT_CHARACTERS, "text"), (whole, RECORD_BYTES, "record")):
        if size > limit:
            raise InputError(f"the {what} at line {line} is over the limit of {limit:,} characters")


def too_deep() -> InputError:
    """The error for content that is nested beyond `NESTING`."""
    return InputError(f"it is nested deeper than the limit of {NESTING} levels")
