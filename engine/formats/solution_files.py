"""Reading claimed wins and losses: as JSON, as a table, or as another solver prints them."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..dealers import is_deal_id
from ..errors import IllegalMove, InputError, at, quoted
from ..moves import Move, parse_moves
from ..rules import Position
from .boards import read_layout
from .column_moves import is_fc_solve_moves
from .deal_files import head_of
from .deals import dealt
from .json_boards import json_id, load_json
from .printed_games import is_series, move_between, read_series
from .records import Record, read_records
from .text import Line, is_comment, read_raw_lines, tidy

_MOST_JSON_LINES = 300_000  # in one document; JSON with one object a line has no limit
_MOVE = re.compile(r"(?:>|→) ?(?:F\b|[0-9ATJQK])", re.IGNORECASE)
_VERDICTS_WITHOUT_A_LINE = ("unwinnable", "unknown")
_PROOF_KEYS = ("proof", "holds_with_take_back", "take_back_proof")
_NO_BOARD = "it has moves but no board: check them with `replay TARGET --moves-from FILE`"


class Claim(NamedTuple):
    place: str
    id: str | None
    position: Position
    moves: list[Move]
    flaw: str | None = None  # why what was printed is no line of moves
    loss: dict[str, Any] | None = None  # the whole record of one, with its proofs unread


def read_claims(path: str | Path) -> Iterator[Claim]:
    rest = read_raw_lines(path)
    head = head_of(rest)
    lines = itertools.chain(head, rest)
    if is_series(head):
        yield from _printed_games(lines)
        return
    if is_fc_solve_moves("\n".join(text for _, text in head if not is_comment(text))):
        raise InputError(_NO_BOARD)
    for place, record in _records(lines):
        with at(place):
            claim = _claim(place, record)
        if claim:
            yield claim


def _printed_games(lines: Iterator[Line]) -> Iterator[Claim]:
    """A game runs until its table is empty. Another may follow."""
    frames = read_series(lines)
    for first in frames:
        claim = Claim(f"line {first.line}", None, first.board.position, [])
        position = claim.position
        while not position.is_won and (frame := next(frames, None)):
            try:
                claim.moves.append(move_between(position, frame))
            except IllegalMove as error:
                claim = claim._replace(flaw=claim.flaw or str(error))
            position = frame.board.position
        yield claim


def _claim(place: str, record: Any) -> Claim | None:
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    deal_id, layout, solution = json_id(record), record.get("layout"), record.get("solution")
    has_proof = any(record.get(key) is not None for key in _PROOF_KEYS)
    is_loss = has_proof or ("proof" in record and record.get("verdict") == "unwinnable")
    is_explained = "reason" in record and "proof" in record
    needs_no_line = is_explained or record.get("verdict") in _VERDICTS_WITHOUT_A_LINE
    if needs_no_line and solution is None and not is_loss:
        return None
    if not is_loss and not isinstance(solution, str):
        raise InputError("it has no solution")
    if isinstance(layout, str):
        position = read_layout(layout)
    elif deal_id is None:
        raise InputError(_NO_BOARD)
    elif is_deal_id(deal_id):
        position = dealt(deal_id).position
    else:
        raise InputError(f"{quoted(deal_id)} is not a deal id, so {_NO_BOARD}")
    if is_loss:
        return Claim(place, deal_id, position, [], loss=record)
    return Claim(place, deal_id, position, parse_moves(tidy(str(solution))))


def _records(all_lines: Iterator[Line]) -> Iterator[tuple[str, Any]]:
    def is_content(line: Line) -> bool:
        return bool(tidy(line.text).strip(" \t,;")) and not is_comment(line.text)

    first = next(filter(is_content, all_lines), None)
    if first is None:
        return
    lines, start = itertools.chain([first], all_lines), tidy(first.text).strip()
    if start.startswith("{") and start.endswith("}"):
        yield from ((f"line {n}", load_json(text, n)) for n, text in filter(is_content, lines))
    elif start.startswith(("{", "[")):
        texts = [line.text for line in itertools.islice(lines, _MOST_JSON_LINES + 1)]
        if len(texts) > _MOST_JSON_LINES:
            raise InputError(
                f"over the limit of {_MOST_JSON_LINES:,} lines: write one object a line"
            )
        document = load_json(
            "\n".join(text * (not is_comment(text)) for text in texts), first.number
        )
        entries = document if isinstance(document, list) else [document]
        yield from ((f"entry {number}", entry) for number, entry in enumerate(entries, 1))
    else:
        body = itertools.dropwhile(_is_heading, read_records(lines))
        yield from ((f"line {record.number}", _fields(record.cells)) for record in body)


def _is_heading(record: Record) -> bool:
    return not any(
        _MOVE.search(cell) or _is_layout(cell) or is_deal_id(cell) for cell in record.cells
    )


def _is_layout(cell: str) -> bool:
    return cell.count("/") > 2 and "://" not in cell


def _fields(cells: list[str]) -> dict[str, str | None]:
    """The columns are told by what they hold. The id is the first that is left."""
    lines = sorted(filter(_MOVE.search, cells), key=len)
    found = {
        "layout": next(filter(_is_layout, cells), None),
        "solution": lines[-1] if lines else None,
        "verdict": next((cell for cell in cells if cell in _VERDICTS_WITHOUT_A_LINE), None),
    }
    others = (cell for cell in cells if cell and cell not in (*found.values(), *lines))
    return found | {"id": next(others, None)}
