"""Split a log into its games. A log holds what strangers sent, so a bad row stops nothing."""

import itertools
import json
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.errors import InputError, at
from ...engine.formats.records import cells_in, column_name, header_in, refuse_repeated_columns
from ...engine.formats.text import (
    MAX_LINE_CHARACTERS,
    Line,
    checked_line,
    read_unchecked_lines,
    trimmed,
)
from ...engine.moves import parse_moves

FIELDS = ("id", "date", "layout", "moves", "player", "claimed", "hints", "seconds")
_LINES_BEFORE_THE_HEADER = 20
_MOST_LINES_IN_A_ROW = 300
_TOO_LONG = f"the row is over the limit of {MAX_LINE_CHARACTERS:,} characters"


class LogRow(NamedTuple):
    line: int
    fields: dict[str, Any]  # by the names in FIELDS
    problem: str | None = None


def read_log(path: Path) -> Iterator[LogRow]:
    """Yield the rows of CSV or JSON Lines, whatever the file is called."""
    with at(path):
        lines = read_unchecked_lines(path, each_alone=True)
        passed_over: list[Line] = []
        written = (line for line in lines if trimmed(line.text))
        for line in itertools.islice(written, _LINES_BEFORE_THE_HEADER):
            if trimmed(line.text).startswith("{"):
                yield from _json_rows(itertools.chain(passed_over, [line], lines))
                return
            if header := header_in(checked_line(line), _can_tell_a_game, is_strict=True):
                refuse_repeated_columns(line.number, header.names, FIELDS)
                yield from _csv_rows(lines, header.delimiter, header.names)
                return
            if trimmed(line.text) == "[" or trimmed(line.text).startswith("[{"):
                raise InputError("this is one JSON array. Write each game on a line of its own")
            passed_over.append(line)
        if passed_over:
            raise InputError("no line of headings names the columns moves, and id or date")


def _can_tell_a_game(names: set[str]) -> bool:
    return "moves" in names and not names.isdisjoint({"id", "date", "layout"})


def _json_rows(lines: Iterator[Line]) -> Iterator[LogRow]:
    for number, text in lines:
        if len(text) > MAX_LINE_CHARACTERS:
            yield LogRow(number, {}, _TOO_LONG)
        elif trimmed(text):
            yield _json_row(number, trimmed(text))


def _json_row(number: int, text: str) -> LogRow:
    try:
        # As pairs, since a dict would hide a key that is given twice.
        pairs = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        pairs = None
    if not isinstance(pairs, tuple):
        return LogRow(number, {}, "the line is not a whole JSON object")
    named = [(column_name(key), value) for key, value in pairs if column_name(key) in FIELDS]
    fields = dict(named)
    return LogRow(number, fields, "a key is given twice" if len(fields) < len(named) else None)


def _csv_rows(lines: Iterator[Line], delimiter: str, names: list[str]) -> Iterator[LogRow]:
    read_ahead = deque[Line]()
    while line := read_ahead.popleft() if read_ahead else next(lines, None):
        if len(line.text) > MAX_LINE_CHARACTERS:
            yield LogRow(line.number, {}, _TOO_LONG)
            continue
        cells = cells_in(line.text, delimiter, is_strict=True)
        is_quotation_open = not cells and '"' in line.text
        if is_quotation_open:
            read_ahead.extend(itertools.islice(lines, _MOST_LINES_IN_A_ROW - len(read_ahead)))
            cells = _cells_over_lines(line, read_ahead, delimiter, len(names))
        if is_quotation_open and not cells:
            yield LogRow(line.number, {}, "a quotation mark has no partner")
            continue
        is_blank = not any(map(trimmed, cells))
        is_header_again = list(map(column_name, cells)) == names  # as where logs are joined
        if is_blank or is_header_again:
            continue
        fields = {name: cell for name, cell in zip(names, cells, strict=False) if name in FIELDS}
        has_extra_cells = any(map(trimmed, cells[len(names) :]))
        problem = f"the row has {len(cells)} cells, under {len(names)} headings"
        yield LogRow(line.number, fields, problem if has_extra_cells else None)


def _cells_over_lines(first: Line, following: deque[Line], delimiter: str, width: int) -> list[str]:
    """Return the cells of a row that runs on, and take its other lines out of `following`.

    A stray quotation mark gives no cells and takes no lines, so that it hides nobody else's game.
    """
    text = first.text
    for taken, line in enumerate(following, 1):
        text += "\n" + line.text
        if len(text) > MAX_LINE_CHARACTERS:
            break
        if '"' in line.text and (cells := cells_in(text, delimiter, is_strict=True)):
            if len(cells) != width or any(map(_holds_another_row, cells)):
                break
            for _ in range(taken):
                following.popleft()
            return cells
    return []


def _holds_another_row(cell: str) -> bool:
    """Return whether a cell runs over lines, and has moves in it among other things."""
    if "\n" not in cell or ">" not in cell:
        return False
    try:
        parse_moves(cell)
    except InputError:
        return True
    return False
