"""Reading deals from a file in any known form, which is told from the content."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..cards import CARD_NAMED, DECK
from ..dealers import is_deal_id, parse_id
from ..errors import InputError, quoted
from ..notation import checked_position, parse_card
from ..rules import CARDS_PER_COLUMN, COLUMNS, Position
from .boards import Board, count_cards, is_comment, is_row_of_cards, read_board, words_of
from .json_boards import load_json, read_json_board
from .text import Line, read_lines

MAX_BOARD_CHARACTERS = 65_536
MAX_ID_CHARACTERS = 200

_JSON_START = re.compile(r"\s*(\{|\[\s*[\[{])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_DELIMITERS = "\t;,|"


class Deal(NamedTuple):
    """A position with its name, and what a user should be told about how it was read."""

    id: str
    position: Position
    warning: str | None = None
    line: int = 1


def read_deals(path: str | Path) -> Iterator[Deal]:
    """The deals in a file, or on standard input for `-`. A list of deals is streamed."""
    name = "stdin" if str(path) == "-" else Path(path).name
    try:
        yield from _read(read_lines(path), name)
    except InputError as error:
        raise InputError(f"{'stdin' if str(path) == '-' else path}: {error}") from None


def read_typed_id(text: str) -> Deal:
    """A dealer's deal, under the one spelling of its id."""
    deal_id = parse_id(text)
    return Deal(str(deal_id), deal_id.deal())


def read_typed_layout(text: str) -> Deal:
    return _deal_on_line(text, None, "layout")


def _read(lines: Iterator[Line], name: str) -> Iterator[Deal]:
    head: list[Line] = []
    size = 0
    for line in lines:
        head.append(line)
        size += len(line.text) + 1
        if size > MAX_BOARD_CHARACTERS:
            break
    content = [line for line in head if words_of(line.text) and not is_comment(line.text)]
    if not content and size <= MAX_BOARD_CHARACTERS:
        raise InputError("line 1: the file is empty, or holds only comments")
    first = content[0].text.strip() if content else ""
    is_json = bool(
        _JSON_START.match("".join(line.text for line in head if not is_comment(line.text)))
    )
    if first.startswith("{") and first.endswith("}") and content[1:]:
        yield from _read_json_lines(itertools.chain(head, lines), name)
    elif not is_json and _is_list(content):
        yield from _read_list(itertools.chain(head, lines), name)
    elif size > MAX_BOARD_CHARACTERS:
        raise InputError(
            f"line {head[-1].number}: a board is at most {MAX_BOARD_CHARACTERS:,} characters"
        )
    elif is_json:
        text = "\n".join("" if is_comment(line.text) else line.text for line in head)
        document = load_json(text)
        many = isinstance(document, list) and document and isinstance(document[0], dict)
        for count, entry in enumerate(document if many else [document], 1):
            yield _json_deal(entry, f"{name}#{count}" if many else name)
    else:
        yield _named(name, read_board(head))


def _is_list(content: list[Line]) -> bool:
    for line in content:
        if "/" in line.text.strip(" /") and count_cards(line.text) > 1:
            return True
        if count_cards(line.text) and is_row_of_cards(line.text):
            return False
    return any(is_deal_id(word) for line in content for word in words_of(line.text))


def _read_list(lines: Iterable[Line], name: str) -> Iterator[Deal]:
    """One deal a line: an id and a layout, a layout alone, or a deal id alone."""
    count, id_column, header = 0, None, None
    for number, text in lines:
        if is_comment(text) or not text.strip(' \t;,|"') or text == header:
            continue
        if not count and count_cards(text) < 2 and not any(map(is_deal_id, words_of(text))):
            if text.count('"') % 2:
                raise InputError(f"line {number}: a quotation runs on to the next line")
            headings = [field.lower() for field in _split_fields(text)]
            header, id_column = text, headings.index("id") if "id" in headings else None
            continue
        count += 1
        try:
            yield _deal_on_line(text, id_column, f"{name}#{count}")._replace(line=number)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None


def _split_fields(text: str) -> list[str]:
    """Split at the delimiter that cuts closest around the layout, and leaves it in one piece."""
    slashes = min(text.count("/"), COLUMNS - 1)
    best, shortest = None, len(text) + 1
    for delimiter in filter(text.__contains__, _DELIMITERS):
        rows = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        fields = next(rows) if '"' in text else text.split(delimiter)
        layout = max(fields, key=lambda field: field.count("/"))
        if layout.count("/") >= slashes and len(layout) < shortest:
            best, shortest = fields, len(layout)
    if best:
        return [field.strip() for field in best]
    label, _, rest = text.strip().partition(" ")
    if slashes and not count_cards(label) and "/" not in label:
        return [label.removesuffix(":"), rest]
    return [text.strip(' \t"')]


def _deal_on_line(text: str, id_column: int | None, default_id: str) -> Deal:
    fields = _split_fields(text)
    layout = max(fields, key=lambda field: field.count("/"))
    if id_column is not None and id_column < len(fields) and fields[id_column] is not layout:
        deal_id = fields[id_column]
    else:
        before = fields[: fields.index(layout)] if "/" in layout else fields
        deal_id = next(filter(None, before), "")
    if "/" not in layout:
        if not is_deal_id(deal_id) or any(count_cards(field) > 1 for field in fields):
            raise InputError(f"{quoted(text)} is neither a deal id nor columns joined by /")
        return read_typed_id(deal_id)
    return _named(deal_id or default_id, Board(_parse_columns(layout), states_foundations=False))


def _parse_columns(layout: str) -> Position:
    parts = layout.split("/")
    if len(parts) == COLUMNS + 1 and not parts[-1].strip():
        parts.pop()
    try:
        columns = [[CARD_NAMED[word] for word in part.split()] for part in parts]
    except KeyError:
        columns = [[parse_card(word) for word in words_of(part)] for part in parts]
    return checked_position(columns)


def _read_json_lines(lines: Iterable[Line], name: str) -> Iterator[Deal]:
    entries = (line for line in lines if line.text.strip() and not is_comment(line.text))
    for count, (number, text) in enumerate(entries, 1):
        document = load_json(text, number)
        try:
            yield _json_deal(document, f"{name}#{count}")._replace(line=number)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None


def _json_deal(document: Any, default_id: str) -> Deal:
    given = document.get("id") if isinstance(document, dict) else None
    return _named(default_id if given in (None, "") else str(given), read_json_board(document))


def _named(deal_id: str, board: Board) -> Deal:
    position = board.position
    if len(deal_id) > MAX_ID_CHARACTERS or _CONTROL.search(deal_id):
        raise InputError(
            f"{quoted(deal_id)}: an id is up to {MAX_ID_CHARACTERS} printable characters"
        )
    if is_deal_id(deal_id):
        dealt = read_typed_id(deal_id)
        if dealt.position != position:
            raise InputError(f"these are not the cards of {deal_id}: give them another id")
        return dealt
    lengths = [len(column) for column in position.columns]
    warning = None
    if sum(lengths) < len(DECK) and not board.states_foundations:
        warning = f"{len(DECK) - sum(lengths)} of its cards are absent, and taken to be home"
    elif set(lengths) == {CARDS_PER_COLUMN} and not position.kings_are_buried:
        warning = "its Kings are not buried, and it is taken as given"
    return Deal(deal_id, position, warning)
