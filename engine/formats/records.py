"""Lines of text as the records of a CSV or TSV file, whose quoted cells may hold line breaks."""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from ..rules import COLUMNS
from .boards import MAX_BOARD_CHARACTERS
from .text import Line, is_comment, tidy, trimmed

_DELIMITERS = "\t;,|"


class Record(NamedTuple):
    number: int  # of its first line
    text: str
    cells: list[str]


def read_records(
    lines: Iterable[Line], is_passed_over: Callable[[str], bool] = is_comment
) -> Iterator[Record]:
    """Each line chooses its own delimiter, so that lists from several places can be joined."""
    rest, usual = iter(lines), None
    for number, text in rest:
        if is_passed_over(text) or not tidy(text).strip(' "' + _DELIMITERS):
            continue
        delimiter = _delimiter_in(text, usual)
        usual = delimiter or usual
        if '"' in text:
            source = _with_continuation(Line(number, text), rest)
            cells = next(csv.reader(source, delimiter=delimiter or "\t", skipinitialspace=True))
        else:
            cells = text.split(delimiter) if delimiter else [text]
        yield Record(number, text, [trimmed(cell) for cell in cells])


def _delimiter_in(text: str, usual: str | None) -> str | None:
    """The one that cuts closest around a layout, and leaves it in one piece."""
    present = [each for each in dict.fromkeys((usual or "") + _DELIMITERS) if each in text]
    slashes = min(text.count("/"), COLUMNS - 1)
    if usual and slashes < COLUMNS - 1 and text.count('"') % 2:
        return usual  # the record runs on, and its layout may be on a later line
    if slashes <= 2 and not (slashes and usual is None):
        return next(iter(present), None)
    best, shortest = None, len(text) + 1
    for delimiter in present:
        rows = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        cells = next(rows) if '"' in text else text.split(delimiter)
        layout = max(cells, key=lambda cell: cell.count("/"))
        if layout.count("/") >= slashes and len(layout) < shortest:
            best, shortest = delimiter, len(layout)
    return best


def _with_continuation(first: Line, rest: Iterator[Line]) -> Iterator[str]:
    """The reader asks for another line only inside a quotation. A stray one must hide no deal."""
    yield first.text + "\n"
    size, layouts = len(first.text), int(first.text.count("/") >= COLUMNS - 1)
    for _, text in rest:
        size += len(text) + 1
        layouts += text.count("/") >= COLUMNS - 1
        if size > MAX_BOARD_CHARACTERS or layouts > 1:
            break
        yield text + "\n"
    raise InputError(f"line {first.number}: a quotation opens here, and is not closed")
