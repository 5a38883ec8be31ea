"""Reading text as people really save it: any line ending, a BOM, UTF-16, Windows-1252."""

import io
import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError

MAX_LINE_CHARACTERS = 16_384

# In order of preference. The first two fit only text that starts with their BOM.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
_ENCODINGS_THAT_START_WITH_ZERO = ["utf_32", "utf_16_le", "utf_16_be"]
_SAMPLE_BYTES = 1 << 23
_UNREADABLE = "is not readable text: save it as UTF-8"
_OTHER_LETTERS = re.compile(rb"[\x80-\xff].*?(?:[\x00-\x7f]{16}|\Z)", re.DOTALL)
_UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")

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


def encoding_of(content: bytes) -> str:
    """The library's own favourite will not do: it can take a "€" in UTF-8 for three letters."""
    from charset_normalizer import from_bytes

    tried = _ENCODINGS_THAT_START_WITH_ZERO if b"\0" in content[:2] else _ENCODINGS
    fitting = [fit.encoding for fit in from_bytes(content, cp_isolation=tried, threshold=math.inf)]
    return next((name for name in (*_ENCODINGS, *fitting) if name in fitting), "utf_8")


def read_bytes(path: str | Path, limit: int) -> bytes:
    """A small file, or standard input for `-`. Errors do not name it."""
    with _opened(path) as stream:
        content: bytes = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"over the limit of {limit:,} bytes")
    return content


def read_text(path: str | Path, limit: int) -> str:
    """The same as text, with each line ending in a line feed."""
    content = read_bytes(path, limit)
    text = io.TextIOWrapper(io.BytesIO(content), encoding_of(content), "replace").read()
    if "\0" in text:
        raise InputError(_UNREADABLE)
    return text.removeprefix("\ufeff")


def read_lines(path: str | Path) -> Iterator[Line]:
    """The tidied lines of a file of any size."""
    return (Line(number, tidy(text)) for number, text in read_raw_lines(path))


def read_raw_lines(path: str | Path) -> Iterator[Line]:
    """The same, untidied, for a reader of ids: it may refuse one, and must not change it."""
    for line in read_unchecked_lines(path):
        if problem := problem_with(line.text):
            raise InputError(f"line {line.number}: {problem}")
        yield line


def read_unchecked_lines(path: str | Path) -> Iterator[Line]:
    """For a reader that goes on after a bad line. One over the limit is cut just past it."""
    with _opened(path) as stream:
        buffered = io.BufferedReader(stream, _SAMPLE_BYTES)
        reader = io.TextIOWrapper(buffered, encoding_of(_sample_of(buffered)), "surrogateescape")
        try:
            yield from _lines_in(reader)
        except UnicodeError:
            raise InputError(_UNREADABLE) from None
        finally:
            if not stream.closed:
                reader.detach().detach()  # or standard input would be closed with them


def problem_with(text: str) -> str | None:
    if "\0" in text:
        return "this is a binary file, not text"
    if len(text) > MAX_LINE_CHARACTERS:
        return f"over the limit of {MAX_LINE_CHARACTERS:,} characters"
    if not text.isascii() and _UNDECODED_BYTE.search(text):
        return "this line is in another encoding than those above it. Save the file as UTF-8"
    return None


@contextmanager
def _opened(path: str | Path) -> Iterator[Any]:
    try:
        if str(path) == "-":
            yield sys.stdin.buffer
        else:
            with Path(path).open("rb") as stream:
                yield stream
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def _sample_of(stream: "io.BufferedReader[Any]") -> bytes:
    """Up to just past the first letters outside ASCII, so that no later line can spoil them."""
    start = stream.peek()
    letters = _OTHER_LETTERS.search(start)
    if letters is None or letters.end() == len(start):
        return start
    return start[: letters.end() // 4 * 4]  # UTF-32 comes in fours


def _lines_in(reader: io.TextIOWrapper) -> Iterator[Line]:
    number = 0
    while text := reader.readline(MAX_LINE_CHARACTERS + 1):
        number += 1
        line = text.removesuffix("\n")
        if len(line) <= MAX_LINE_CHARACTERS:
            yield Line(number, line.removeprefix("\ufeff"))
            continue
        yield Line(number, line)
        while text and not text.endswith("\n"):
            text = reader.readline(MAX_LINE_CHARACTERS)
