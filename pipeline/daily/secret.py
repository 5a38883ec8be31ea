"""The key that hides the schedule's order. It is never stored or printed."""

import os

from ...engine.arguments import PathLike, as_path
from ...engine.errors import InputError
from ...engine.formats.text import read_lines

KEY_VARIABLE = "BAKERS_DOZEN_KEY"
_MAX_KEY_LINES = 100


def read_key(key_file: PathLike | None) -> bytes | None:
    """From the file if one is named, else from the environment. Space around it is dropped."""
    if key_file is None:
        return os.fsencode(os.environ.get(KEY_VARIABLE, "").strip()) or None
    key_file, lines = as_path("key_file", key_file), []
    try:
        for number, text in read_lines(key_file):
            if number > _MAX_KEY_LINES:
                raise InputError(f"over the limit of {_MAX_KEY_LINES} lines")
            lines.append(text)
    except InputError as error:
        raise InputError(f"the key file {key_file}: {error}") from None
    key = "\n".join(lines).strip()
    if not key:
        raise InputError(f"the key file {key_file}: it is empty")
    return key.encode()
