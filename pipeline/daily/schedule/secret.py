"""Read the key that hides the schedule's order. It is never stored or printed."""

import codecs
import io
import os

from ....engine.arguments import PathLike
from ....engine.errors import InputError, at
from ....engine.formats.text import read_bytes, tidy

KEY_VARIABLE = "BAKERS_DOZEN_KEY"
_MOST_KEY_BYTES = 1 << 23
_MOST_CHARACTERS_IN_A_LINE = 16_384


def read_key(key_file: PathLike | None) -> bytes | None:
    """Return the key from the file if one is named, or else from the environment."""
    if key_file is None:
        return os.fsencode(os.environ.get(KEY_VARIABLE, "").strip()) or None
    with at(f"the key file {key_file}"):
        key = _key_in(read_bytes(os.fspath(key_file), _MOST_KEY_BYTES))
        if not key:
            raise InputError("it is empty")
    return key


def _key_in(content: bytes) -> bytes:
    """Return the same key for a text however it was saved, and any other bytes as they are.

    A file must give the same key in every release, so no library's guess may have a say in it.
    """
    try:
        lines = [_as_key_text(line) for line in _lines_of(content)]
    except UnicodeError:
        return content
    if any("\0" in line or len(line) > _MOST_CHARACTERS_IN_A_LINE for line in lines):
        return content
    return "\n".join(map(tidy, lines)).strip().encode()


def _lines_of(content: bytes) -> list[str]:
    encoding = _encoding_of_key(content[:4])
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    return io.TextIOWrapper(io.BytesIO(content), encoding, errors).read().split("\n")


def _encoding_of_key(start: bytes) -> str:
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if start[1::2] == b"\0\0" and all(start[::2]):
        return "utf-16-le"
    if start[::2] == b"\0\0" and all(start[1::2]):
        return "utf-16-be"
    return "utf-8"


def _as_key_text(line: str) -> str:
    content = line.encode(errors="surrogateescape")
    try:
        return content.decode()
    except UnicodeError:
        return content.decode("cp1252", "replace")
