"""Reading one board from lines of text: fc-solve, PySolFC, as on screen, or as typed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..cards import DECK, SUITS, Card, rank_of, suit_of
from ..errors import InputError, quoted
from ..notation import card_spelled, checked_position, parse_card
from ..rules import COLUMNS, Position
from .text import Line

_WORD = re.compile(r"""[^\s,;|/"'“”‘’\[\]()]+""")  # noqa: RUF001
_SPACED_SYMBOL = re.compile(r"\b(10|[1-9ATJQK]) ([♣♦♥♠♧♢♡♤])(?![0-9ATJQK])", re.IGNORECASE)
_LABEL = re.compile(
    r"""\s*(?:"?(?:(?:col(?:umn)?|pile|stack|row)\.?\s*)?\d{1,2}"?(?:\s*[:.)]|(?=[\s,;|]|$))|:)""",
    re.IGNORECASE,
)
_HEADING = re.compile(r"""[\s"]*(foundations?|founds|free\s?cells?|fc)\s*:(.*)""", re.IGNORECASE)
_NO_CARD = ("-", "--", ".", "*")


class Board(NamedTuple):
    position: Position
    states_foundations: bool


class _Row(NamedTuple):
    line: int
    cards: list[Card]
    cells: list[Card | None]  # the same, with the gaps that a picture of the table would show
    is_blank: bool


def words_of(text: str) -> list[str]:
    return _WORD.findall(text if text.isascii() else _SPACED_SYMBOL.sub(r"\1\2", text))


def count_cards(text: str) -> int:
    return sum(card_spelled(word) is not None for word in words_of(text))


def is_comment(text: str) -> bool:
    """A comment, or the fence around pasted text. A layout can start with `//` too."""
    start = text.lstrip(' \t"')
    return start.startswith(("#", "```")) or (start.startswith("//") and text.count("/") == 2)


def is_row_of_cards(text: str) -> bool:
    words = [word for word in words_of(_without_label(text)) if word not in _NO_CARD]
    return 2 * count_cards(text) >= len(words) > 0


def read_board(lines: Sequence[Line]) -> Board:
    foundations = None
    rows: list[_Row] = []
    for number, text in lines:
        if is_comment(text):
            continue
        text = text.partition(" #")[0]
        try:
            if heading := _HEADING.match(text):
                foundations = _read_heading(*heading.groups()) or foundations
            elif not _is_title_or_footer(text, rows):
                rows.append(_read_row(number, text))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    columns, places = _as_columns(rows)
    position = checked_position(columns, foundations, places)
    if len(columns) < COLUMNS and len(position.cards) == len(DECK) and foundations is None:
        raise InputError(
            f"{places[-1]}: the deck ends after {len(columns)} columns, not {COLUMNS}: "
            "write one column a line, and ':' for an empty one"
        )
    return Board(position, foundations is not None)


def _without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def _is_title_or_footer(text: str, rows: list[_Row]) -> bool:
    """Prose is passed over only where no card can be: before the first, and after the last."""
    words = [word.upper() for word in words_of(_without_label(text)) if word not in _NO_CARD]
    seen = sum(len(row.cards) for row in rows)
    if not seen and words[3:] and words == [f"C{number + 1}" for number in range(len(words))]:
        return True  # column headings, not clubs
    return bool(words) and not is_row_of_cards(text) and seen in (0, len(DECK))


def _read_heading(name: str, rest: str) -> list[int] | None:
    words = [word for word in words_of(rest) if word not in _NO_CARD]
    if not name.lower().startswith("found"):
        if words:
            raise InputError(f"{quoted(words[0])} is in a free cell, and this game has none")
        return None
    foundations = [0] * len(SUITS)
    for word in words:
        if not re.fullmatch(r"[CDHS♣♦♥♠]-?0", word, re.IGNORECASE):
            top = parse_card(word.replace("-", ""))
            if foundations[suit_of(top)]:
                raise InputError(f"the foundation of {SUITS[suit_of(top)]} is given twice")
            foundations[suit_of(top)] = rank_of(top) + 1
    return foundations


def _read_row(number: int, text: str) -> _Row:
    body = _without_label(text)
    words = words_of(body)
    cards = [parse_card(word) for word in words if word not in _NO_CARD]
    fields = [" ".join(words_of(field)) for field in re.split(r"[,;\t]", body)]
    is_grid = len(fields) == COLUMNS and not any(" " in field for field in fields)
    cells = [card_spelled(cell) for cell in (fields if is_grid else words)]
    return _Row(number, cards, cells, is_blank=body == text and not words)


def _as_columns(rows: list[_Row]) -> tuple[list[list[Card]], list[str]]:
    written = [row for row in rows if not row.is_blank]
    if written and len(written) != COLUMNS and all(len(row.cells) == COLUMNS for row in written):
        across = zip(*(row.cells for row in written), strict=True)
        where = f"lines {written[0].line}-{written[-1].line}"
        columns = [[card for card in cells if card is not None] for cells in across]
        return columns, [f"{where}, column {index + 1}" for index in range(COLUMNS)]
    if len(written) == 4 and max(len(row.cards) for row in written) >= COLUMNS - 1:
        odd = next(row for row in written if len(row.cells) != COLUMNS)
        if sum(len(row.cards) for row in written) >= len(DECK) - 2:
            raise InputError(f"line {odd.line}: a row of {len(odd.cards)} cards, not {COLUMNS}")
    if len(rows) != COLUMNS or not written:  # then blank lines are spacing, not empty columns
        rows = written
    return [row.cards for row in rows], [f"line {row.line}" for row in rows]
