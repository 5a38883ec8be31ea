"""Reading boards from JSON: Solvitaire's, and our own."""

import json
from typing import Any

from ..cards import SUITS, Card, rank_of, suit_of
from ..errors import InputError, quoted
from ..notation import checked_position, parse_card, parse_layout
from .boards import Board


def load_json(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it is cut short" if not text[error.pos :].strip() else error.msg
        raise InputError(f"line {first_line + error.lineno - 1}: broken JSON: {cause}") from None
    except (RecursionError, ValueError):
        raise InputError(f"line {first_line}: this JSON is too deep or too large") from None


def read_json_board(document: Any) -> Board:
    fields = document if isinstance(document, dict) else {"columns": document}
    if any(_as_list(fields.get("cells", []), "cells")):
        raise InputError('"cells" holds a card, and this game has no free cells')
    piles = fields.get("tableau piles", fields.get("columns"))
    if piles is None and isinstance(fields.get("layout"), str):
        return Board(parse_layout(fields["layout"]), states_foundations=False)
    if piles is None:
        raise InputError('the JSON has no "tableau piles", "columns" or "layout"')
    columns = [
        _cards(pile, f"column {number}")
        for number, pile in enumerate(_as_list(piles, "the columns"), 1)
    ]
    if "foundations" not in fields:
        return Board(checked_position(columns), states_foundations=False)
    foundations = [0] * len(SUITS)
    for entry in _as_list(fields["foundations"], "foundations"):
        for card in _cards(entry if isinstance(entry, list) else [entry], "foundations"):
            foundations[suit_of(card)] = max(foundations[suit_of(card)], rank_of(card) + 1)
    return Board(checked_position(columns, foundations), states_foundations=True)


def _as_list(value: Any, place: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{place}: expected a list, not {quoted(str(value))}")
    return value


def _cards(pile: Any, place: str) -> list[Card]:
    names = _as_list(pile, place)
    try:
        return [parse_card(str(name).strip()) for name in names]
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
