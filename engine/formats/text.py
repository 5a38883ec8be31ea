"""Reading text as people really save it: any line ending, a BOM, UTF-16, Windows-1252."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, cast

from ..errors import InputError

MAX_LINE_CHARACTERS = 16_384

# Only the wide ones have zero bytes in them. A short text would often pass for either kind.
_NARROW_ENCODINGS = ["utf_8", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_INVISIBLE = {0xFEFF: None, 0x200B: None, 0x1A: None, 0xA0: " ", 0x202F: " "}
_PADDING = " \t" + "".join(map(chr, _INVISIBLE))


class Line(NamedTuple):
    number: int
    text: str


def tidy(text: str) -> str:
    """Text without the invisible marks and odd spaces that editors and web pages leave in it."""
    return text if text.isascii() and "\x1a" not in text else text.translate(_INVISIBLE)


def trimmed(text: str) -> str:
    return text.strip().strip(_PADDING)


def is_comment(text: str) -> bool:
    """A comment, or the fence around pasted text. A layout can start with `//` too."""
    start = tidy(text).lstrip(' \t"')
    return start.startswith(("#", "```")) or (start.startswith("//") and text.count("/") == 2)


def decoded(content: bytes) -> str:
    """A whole file as text, with each line ending in a line feed."""
    from charset_normalizer import from_bytes

    encodings = _WIDE_ENCODINGS if b"\0" in content else _NARROW_ENCODINGS
    found = from_bytes(content, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise InputError("is not readable text: save it as UTF-8")
    return str(found).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: str | Path) -> Iterator[Line]:
    """The tidied lines of a file, or of standard input for `-`. Errors do not name it."""
    return (Line(number, tidy(text)) for number, text in read_raw_lines(path))


def lines_in(content: bytes) -> list[Line]:
    """The tidied lines of a file that has been read already."""
    lines = _checked(_decode(io.BufferedReader(io.BytesIO(content))))
    return [Line(number, tidy(text)) for number, text in lines]


def read_raw_lines(path: str | Path) -> Iterator[Line]:
    """The same, untidied, for a reader of ids: it may refuse one, and must not change it."""
    return _checked(read_unchecked_lines(path))


def read_unchecked_lines(path: str | Path) -> Iterator[Line]:
    """For a reader that goes on after a bad line. One over the limit is cut just past it."""
    try:
        with ExitStack() as stack:
            is_stdin = str(path) == "-"
            stream = sys.stdin.buffer if is_stdin else stack.enter_context(Path(path).open("rb"))
            yield from _decode(cast(io.BufferedReader, stream))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def problem_with(text: str) -> str | None:
    if "\0" in text:
        return "this is a binary file, not text"
    if len(text) > MAX_LINE_CHARACTERS:
        return f"over the limit of {MAX_LINE_CHARACTERS:,} characters"
    return None


def _checked(lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        if problem := problem_with(line.text):
            raise InputError(f"line {line.number}: {problem}")
        yield line


def _decode(stream: io.BufferedReader) -> Iterator[Line]:
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    encoding = _encoding_of(stream.peek(4)[:4])
    reader = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else None)
    try:
        number = 0
        while text := reader.readline(MAX_LINE_CHARACTERS + 1):
            number += 1
            line = text.removesuffix("\n")
            is_cut = len(line) > MAX_LINE_CHARACTERS
            yield Line(number, line if line.isascii() or is_cut else _decoded(line))
            while is_cut and text and not text.endswith("\n"):
                text = reader.readline(MAX_LINE_CHARACTERS)
    except UnicodeError:
        raise InputError("is not readable text: save it as UTF-8") from None
    finally:
        if not stream.closed:
            reader.detach()


def _encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1::2] == b"\0\0" and all(start[::2]):
        return "utf-16-le"
    if start[::2] == b"\0\0" and all(start[1::2]):
        return "utf-16-be"
    return "utf-8"


def _decoded(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        text = text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text.removeprefix("\ufeff")
