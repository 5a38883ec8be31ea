"""The key that hides the schedule's order. It is never stored or printed."""

import os
import sys
from pathlib import Path

from ...engine.arguments import PathLike, as_path
from ...engine.errors import InputError, at
from ...engine.formats.text import lines_in

KEY_VARIABLE = "BAKERS_DOZEN_KEY"
_MOST_KEY_BYTES = 1 << 23


def read_key(key_file: PathLike | None) -> bytes | None:
    """From the file if one is named, else from the environment."""
    if key_file is None:
        return os.fsencode(os.environ.get(KEY_VARIABLE, "").strip()) or None
    key_file = as_path("key_file", key_file)
    with at(f"the key file {key_file}"):
        key = _key_in(_content_of(key_file))
        if not key:
            raise InputError("it is empty")
    return key


def _content_of(path: Path) -> bytes:
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(_MOST_KEY_BYTES + 1)
        else:
            with path.open("rb") as stream:
                content = stream.read(_MOST_KEY_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
    if len(content) > _MOST_KEY_BYTES:
        raise InputError(f"over the limit of {_MOST_KEY_BYTES:,} bytes")
    return content


def _key_in(content: bytes) -> bytes:
    """Text is the same key however an editor saved it. Any other bytes are the key as they are."""
    try:
        return "\n".join(text for _, text in lines_in(content)).strip().encode()
    except InputError:
        return content
