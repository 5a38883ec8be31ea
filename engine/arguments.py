"""Taking a caller's arguments in their obvious forms, and naming one that has none of them."""

import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .cards import DECK
from .dealers import is_deal_id
from .errors import InputError, at, quoted, shown
from .formats.deals import Deal, dealt
from .formats.lists import read_typed_layout
from .formats.printed_games import is_fc_solve_moves, read_fc_solve_moves
from .formats.text import tidy
from .formats.words import count_cards
from .notation import checked_position, parse_moves
from .rules import COLUMNS, Move, Position

DealLike: TypeAlias = Position | Deal | str
MovesLike: TypeAlias = str | Move | Iterable[Move | str]
DateLike: TypeAlias = date | str
PathLike: TypeAlias = str | os.PathLike[str]

_Taken = TypeVar("_Taken")

_ALL_CARDS = set(DECK)


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name}: expected {wanted}, not {shown(type(value).__name__)}")


def optional(take: Callable[[str, Any], _Taken], name: str, value: object) -> _Taken | None:
    return None if value is None else take(name, value)


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value


def as_whole(name: str, value: object) -> int:
    """`1e6` and NumPy's integers are whole numbers too."""
    is_whole = isinstance(value, float) and value.is_integer()
    if isinstance(value, bool) or not (is_whole or isinstance(value, numbers.Integral)):
        raise wrong_type(name, "a whole number", value)
    return int(value)  # type: ignore[call-overload, no-any-return]


def as_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not isinstance(os.fspath(value), str):
        raise wrong_type(name, "a path", value)
    if "\0" in os.fspath(value):
        raise InputError(f"{name}: a path cannot hold a null character")
    return Path(value)


def as_function(name: str, value: object) -> Callable[[str], None]:
    if not callable(value):
        raise wrong_type(name, "a function", value)
    return value


def as_list(name: str, value: object, single: type | tuple[type, ...] = str) -> list[Any]:
    """A single item stands for a list of one."""
    if isinstance(value, single):
        return [value]
    if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping):
        raise wrong_type(name, "text or a list", value)
    return list(value)


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date: write YYYY-MM-DD") from None


def as_date(name: str, value: object) -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str):
        raise wrong_type(name, "a date, or text such as 2027-01-31", value)
    with at(name):
        return parse_date(value)


def as_deal(name: str, value: object) -> Deal:
    """A dealer's id, a layout, a Position, or one of `read_deals`' results."""
    if isinstance(value, str):
        is_layout = not is_deal_id(value) and ("/" in value or count_cards(value))
        return read_typed_layout(value) if is_layout else dealt(value)
    position = value.position if isinstance(value, Deal) else value
    if not isinstance(position, Position):
        raise wrong_type(name, "a deal id, a layout or a Position", value)
    deal_id = value.id if isinstance(value, Deal) else "position"
    if _is_whole_deck(position):
        return Deal(deal_id, position)
    try:
        columns = [[_card(card) for card in column] for column in position.columns]
    except TypeError:
        raise InputError(f"{name}: a Position holds columns of numbers from 0 to 51") from None
    return Deal(deal_id, checked_position(columns))


def _is_whole_deck(position: Position) -> bool:
    """A quick yes for what a dealer gives, so that a loop over deals pays little for the check."""
    columns = position.columns
    if type(columns) is not tuple or len(columns) != COLUMNS or set(map(type, columns)) != {tuple}:
        return False
    cards = sum(columns, ())
    return len(cards) == len(DECK) and set(map(type, cards)) == {int} and set(cards) == _ALL_CARDS


def _card(value: Any) -> int:
    if operator.index(value) not in DECK:
        raise TypeError
    return int(value)


def as_moves(name: str, value: object, start: Position) -> list[Move]:
    """Text, a Move, or a list of either. fc-solve's moves name columns, so they need the start."""
    if isinstance(value, str) and is_fc_solve_moves(value):
        return read_fc_solve_moves(value, start)
    texts = []
    for move in as_list(name, value, (str, Move)):
        if isinstance(move, Move):
            try:
                move = str(Move(_card(move.card), None if move.onto is None else _card(move.onto)))
            except TypeError:
                raise InputError(f"{name}: a Move holds numbers from 0 to 51") from None
        if not isinstance(move, str):
            raise wrong_type(name, "moves as text or as Move", move)
        texts.append(move)
    return parse_moves(tidy(" ".join(texts)))
