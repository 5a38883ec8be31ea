"""Read claimed wins and losses: as JSON, as a table, or as another solver prints them."""

import itertools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..dealers import is_deal_id
from ..errors import IllegalMove, InputError, at, quoted
from ..games import OUR_RULES, Rules
from ..moves import Move, parse_moves
from ..rules import Position
from .boards import read_layout
from .column_moves import is_fc_solve_moves
from .deal_files import head_of
from .deals import dealt
from .json_boards import json_id, load_json
from .other_games import TAKE_BACK_HEADING, game_named_in, of_these_rules, says_yes
from .printed_games import is_series, move_between, read_series
from .records import SLASHES_IN_A_DATE, Record, column_name, read_records, refuse_repeated_columns
from .text import Line, is_comment, read_raw_lines, tidy

_MOST_LINES = 300_000  # in one JSON document; with one object a line there is no limit
_MOVE = re.compile(r"(?:>|→) ?(?:F\b|[0-9ATJQK])", re.IGNORECASE)
_VERDICTS_WITHOUT_A_LINE = ("unwinnable", "unknown")
_PROOF_KEYS = ("proof", "holds_with_take_back", "take_back_proof")
_HEADINGS = (
    *("id", "layout", "verdict", "solution", "moves", "short_solution"),
    *("par", "par_lower_bound", "shortest", "difficulty", "tier"),
    *("game", TAKE_BACK_HEADING),
)
_NO_BOARD = "it has moves but no board: check them with `replay TARGET --moves-from FILE`"


class Claim(NamedTuple):
    place: str
    id: str | None
    position: Position
    moves: list[Move] | None  # None for a row with no solution
    flaw: str | None = None  # why what was printed is no line of moves
    record: Mapping[str, object] = {}  # all that its row says, unread
    has_proof: bool = False


def read_claims(path: str | Path, rules: Rules) -> Iterator[Claim]:
    """Yield each claim, under the rules that its row states, or else under these."""
    rest = of_these_rules(read_raw_lines(path), Path(path).stem, rules, rows_say_so=True)
    head = head_of(rest)
    lines = itertools.chain(head, rest)
    if is_series(head):
        yield from _printed_games(lines, rules)
        return
    if is_fc_solve_moves("\n".join(text for _, text in head if not is_comment(text))):
        raise InputError(_NO_BOARD)
    for place, record in _records(lines):
        with at(place):
            claim = _claim(place, record, rules)
        if claim:
            yield claim


def _printed_games(lines: Iterator[Line], rules: Rules) -> Iterator[Claim]:
    """Yield each game, which runs until its table is empty."""
    frames = read_series(lines, rules)
    for first in frames:
        position = first.board.position
        moves: list[Move] = []
        flaw = None
        while not position.is_won and (frame := next(frames, None)):
            try:
                moves.append(move_between(position.under(rules), frame))
            except IllegalMove as error:
                flaw = flaw or str(error)
            position = frame.board.position
        yield Claim(f"line {first.line}", None, first.board.position.under(rules), moves, flaw)


def _claim(place: str, record: object, rules: Rules) -> Claim | None:
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    deal_id = json_id(record)
    layout = record.get("layout")
    solution = record.get("solution")
    if isinstance(verdict := record.get("verdict"), str):
        record["verdict"] = verdict.strip().lower()
    has_proof = any(record.get(key) is not None for key in _PROOF_KEYS)
    is_explained = "reason" in record and "proof" in record
    needs_no_line = has_proof or is_explained or record.get("verdict") in _VERDICTS_WITHOUT_A_LINE
    if not isinstance(solution, str) and not (needs_no_line and solution is None):
        raise InputError("it has no solution")
    has_a_board = isinstance(layout, str) or is_deal_id(deal_id or "")
    is_a_loss = has_proof or ("proof" in record and record.get("verdict") == "unwinnable")
    if solution is None and not is_a_loss and not has_a_board:
        return None  # nothing in it can be checked
    if isinstance(layout, str):
        position = read_layout(layout)
    elif deal_id is None:
        raise InputError(_NO_BOARD)
    elif is_deal_id(deal_id):
        position = dealt(deal_id).position
    else:
        raise InputError(f"{quoted(deal_id)} is not a deal id, so {_NO_BOARD}")
    moves = None if solution is None else parse_moves(tidy(solution))
    position = position.under(_rules_stated(record, rules))
    return Claim(place, deal_id, position, moves, record=record, has_proof=has_proof)


def _rules_stated(record: Mapping[str, object], otherwise: Rules) -> Rules:
    game, take_back = str(record.get("game")), record.get(TAKE_BACK_HEADING)
    return Rules(
        OUR_RULES.game if game == OUR_RULES.game else game_named_in(game) or otherwise.game,
        otherwise.take_back if take_back is None else says_yes(take_back),
    )


def _records(all_lines: Iterator[Line]) -> Iterator[tuple[str, object]]:
    def is_content(line: Line) -> bool:
        return bool(tidy(line.text).strip(" \t,;")) and not is_comment(line.text)

    first = next(filter(is_content, all_lines), None)
    if first is None:
        return
    lines = itertools.chain([first], all_lines)
    start = tidy(first.text).strip()
    if start.startswith("{") and start.endswith("}"):
        yield from ((f"line {n}", load_json(text, n)) for n, text in filter(is_content, lines))
    elif start.startswith(("{", "[")):
        texts = [line.text for line in itertools.islice(lines, _MOST_LINES + 1)]
        if len(texts) > _MOST_LINES:
            raise InputError(f"over the limit of {_MOST_LINES:,} lines: write one object a line")
        whole = "\n".join("" if is_comment(text) else text for text in texts)
        document = load_json(whole, first.number)
        entries = document if isinstance(document, list) else [document]
        yield from ((f"entry {number}", entry) for number, entry in enumerate(entries, 1))
    else:
        yield from _table_rows(lines)


def _table_rows(lines: Iterator[Line]) -> Iterator[tuple[str, dict[str, str | None]]]:
    headings: list[str] = []
    is_in_the_body = False
    for record in read_records(lines):
        if not is_in_the_body and _is_heading(record):
            headings = [column_name(cell) for cell in record.cells]
            refuse_repeated_columns(record.number, headings, _HEADINGS)
            continue
        is_in_the_body = True
        fields = _fields(record.cells)
        for name, cell in zip(headings, record.cells, strict=False):
            is_the_line = name == "moves" and _MOVE.search(cell)
            if name in _HEADINGS and not is_the_line:
                fields[name] = cell or None
        yield f"line {record.number}", fields


def _is_heading(record: Record) -> bool:
    return not any(
        _MOVE.search(cell) or _is_layout(cell) or is_deal_id(cell) for cell in record.cells
    )


def _is_layout(cell: str) -> bool:
    return cell.count("/") > SLASHES_IN_A_DATE and "://" not in cell


def _fields(cells: list[str]) -> dict[str, str | None]:
    """Name the cells by what they hold. The id is the first that is left."""
    lines = sorted(filter(_MOVE.search, cells), key=len)
    found = {
        "layout": next(filter(_is_layout, cells), None),
        "solution": lines[-1] if lines else None,
        "verdict": next((cell for cell in cells if cell in _VERDICTS_WITHOUT_A_LINE), None),
    }
    others = (cell for cell in cells if cell and cell not in (*found.values(), *lines))
    return found | {"id": next(others, None)}
