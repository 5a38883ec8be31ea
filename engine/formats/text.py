"""Read text as people really save it: with any line ending or a BOM, in UTF-16 or Windows-1252."""

import codecs
import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from ..errors import InputError

log = logging.getLogger("bakers_dozen")

MAX_LINE_CHARACTERS = 16_384
CODE_PAGE = "cp1252"
KEEP_UNASSIGNED = "bakers_dozen.keep_unassigned"  # an `errors` argument, for CODE_PAGE

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", CODE_PAGE),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_SAMPLE_BYTES = 1 << 23
_UNCUT_BYTES = _SAMPLE_BYTES - 3  # the rest of a sample may be only the start of a letter
_NOT_UNICODE = "%s is not Unicode, and is read as %s. Its letters may be wrong: save it as UTF-8."
_UNREADABLE = "is not readable text: save it as UTF-8"
_UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")

_INVISIBLE = {0xFEFF: None, 0x200B: None, 0x1A: None, 0xA0: " ", 0x202F: " "}
_PADDING = " \t" + "".join(map(chr, _INVISIBLE))


class Line(NamedTuple):
    number: int
    text: str


def tidy(text: str) -> str:
    """Remove the invisible marks and odd spaces that editors and web pages leave in text."""
    return text if text.isascii() and "\x1a" not in text else text.translate(_INVISIBLE)


def trimmed(text: str) -> str:
    return text.strip().strip(_PADDING)


def is_comment(text: str) -> bool:
    """Return whether a line is a comment, or the fence around pasted text."""
    start = tidy(text).lstrip(' \t"')
    # A layout can start with `//` too, but it has more slashes.
    return start.startswith(("#", "```")) or (start.startswith("//") and text.count("/") == 2)


def encoding_of(content: bytes) -> str:
    """Return the codec in which to read a file that starts with these bytes."""
    import chardet

    found = chardet.detect(
        content, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    # ASCII may be the start of UTF-8, and a form feed is enough for chardet to call it CODE_PAGE.
    is_ascii = found in ("ascii", CODE_PAGE) and content[:_UNCUT_BYTES].isascii()
    return "utf-8" if is_ascii or found is None else found


def _keep_unassigned(error: UnicodeError) -> tuple[str | bytes, int]:
    """Let the five bytes that CODE_PAGE lacks stand for control characters, as Windows does."""
    if isinstance(error, UnicodeDecodeError):
        return error.object[error.start : error.end].decode("latin-1"), error.end
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].encode("latin-1"), error.end


codecs.register_error(KEEP_UNASSIGNED, _keep_unassigned)


@contextmanager
def one_warning_a_file() -> Iterator[None]:
    """Warn of a file's encoding only once in the block, however often the file is read."""
    said: set[str] = set()

    def is_news(record: logging.LogRecord) -> bool:
        if record.msg != _NOT_UNICODE:
            return True
        is_first = record.getMessage() not in said
        said.add(record.getMessage())
        return is_first

    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)


def read_bytes(path: str | Path, limit: int) -> bytes:
    """Return the bytes of a small file, or of standard input for `-`. Errors do not name it."""
    with _opened(path) as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"over the limit of {limit:,} bytes")
    return content


def read_text(path: str | Path, limit: int) -> str:
    """Return the text of a file of up to `limit` bytes, with a line feed for each line ending."""
    with _decoded(io.BytesIO(read_bytes(path, limit)), path) as reader:
        text = reader.read()
    if "\0" in text or _UNDECODED_BYTE.search(text):
        raise InputError(_UNREADABLE)
    return text.removeprefix("\ufeff")


def read_lines(path: str | Path) -> Iterator[Line]:
    """Yield the tidied lines of a file of any size."""
    return (Line(number, tidy(text)) for number, text in read_raw_lines(path))


def read_raw_lines(path: str | Path) -> Iterator[Line]:
    """Yield a file's lines untidied, since a reader may refuse an id but must not change it."""
    for line in _lines_of(path):
        if problem := problem_with(line.text):
            raise InputError(f"line {line.number}: {problem}")
        yield line


def read_unchecked_lines(path: str | Path) -> Iterator[Line]:
    """Yield a file's lines, bad ones too. One that is over the limit is cut just past it."""
    has_warned = False
    for line in _lines_of(path):
        if not has_warned and _has_undecoded_bytes(line.text):
            _warn(path, "UTF-8")
            has_warned = True
        yield line


def problem_with(text: str) -> str | None:
    if "\0" in text:
        return "this is a binary file, not text"
    if len(text) > MAX_LINE_CHARACTERS:
        return f"over the limit of {MAX_LINE_CHARACTERS:,} characters"
    if _has_undecoded_bytes(text):
        return "this line is not text, or is in another encoding. Save the file as UTF-8"
    return None


def _has_undecoded_bytes(text: str) -> bool:
    return not text.isascii() and _UNDECODED_BYTE.search(text) is not None


def _warn(path: str | Path, encoding: str) -> None:
    log.warning(_NOT_UNICODE, "stdin" if str(path) == "-" else path, encoding)


@contextmanager
def _opened(path: str | Path) -> Iterator[BinaryIO]:
    try:
        if str(path) == "-":
            yield sys.stdin.buffer
        else:
            with Path(path).open("rb") as stream:
                yield stream
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


@contextmanager
def _decoded(stream: BinaryIO, path: str | Path) -> Iterator[io.TextIOWrapper]:
    """Give a stream as text, and warn if it is not Unicode. A bad byte becomes a surrogate."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream), _SAMPLE_BYTES)
    encoding = encoding_of(buffered.peek())
    if encoding == CODE_PAGE:
        _warn(path, "Windows-1252")
    errors = KEEP_UNASSIGNED if encoding == CODE_PAGE else "surrogateescape"
    reader = io.TextIOWrapper(buffered, encoding, errors)
    try:
        yield reader
    except UnicodeError:
        raise InputError(_UNREADABLE) from None
    finally:
        if not stream.closed:
            reader.detach().detach()  # or standard input would be closed with them


def _lines_of(path: str | Path) -> Iterator[Line]:
    with _opened(path) as stream, _decoded(stream, path) as reader:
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
