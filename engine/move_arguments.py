"""Taking a caller's moves in any of their forms."""

from collections.abc import Iterable
from typing import TypeAlias

from .arguments import as_card, as_list, wrong_type
from .errors import InputError
from .formats.column_moves import Playable, is_fc_solve_moves, read_fc_solve_moves
from .formats.text import tidy
from .moves import Move, parse_moves

MovesLike: TypeAlias = str | Move | Iterable[Move | str]


def as_moves(name: str, value: object, start: Playable) -> list[Move]:
    """Text, a Move, or a list of either. fc-solve's moves name columns, so they need the start."""
    if isinstance(value, str) and is_fc_solve_moves(value):
        return read_fc_solve_moves(value, start)
    texts = []
    for move in as_list(name, value, (str, Move)):
        if isinstance(move, Move):
            try:
                onto = None if move.onto is None else as_card(move.onto)
                move = str(Move(as_card(move.card), onto))
            except TypeError:
                raise InputError(f"{name}: a Move holds numbers from 0 to 51") from None
        if not isinstance(move, str):
            raise wrong_type(name, "moves as text or as Move", move)
        texts.append(move)
    return parse_moves(tidy(" ".join(texts)))
