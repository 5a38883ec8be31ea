"""A line of single moves, and the dropping of idle ones."""

import numpy as np

from ....native.primitives import Record, inlined
from .text import FOUNDATION

# Above the longest spelling: 104 steps, each seating at most 48 cards with 25 hops apiece.
MAX_MOVES = 1 << 17

MOVE = np.dtype([("card", "i1"), ("source", "i1"), ("onto", "i1")])
LINE = np.dtype(
    [
        ("length", "i8"),
        ("next_move", "i8", 64),  # for each card, on a pass from the line's end
        ("next_touch", "i8", 64),  # the next move of it, from it or onto it; never too late
        ("moves", MOVE, MAX_MOVES),
    ],
    align=True,
)

_DROPPED = -1


@inlined
def append(line: Record, card: int, source: int, onto: int) -> None:
    move = line.moves[line.length]
    move.card, move.source, move.onto = card, source, onto
    line.length += 1


@inlined
def _merge_with_next(line: Record, first: Record) -> bool:
    """Make one move of a card's two, if the moves between them would not notice."""
    later = line.next_move[first.card]
    assert later < line.length, "the line must win, so that every card has a last move"
    second = line.moves[later]
    if second.card == _DROPPED:
        return False
    if line.next_touch[first.source] >= later:  # it could have waited where it was
        line.next_touch[first.source] = later
        first.card, second.source = _DROPPED, first.source
        if second.onto == second.source != FOUNDATION:
            second.card = _DROPPED
        return True
    if second.onto != FOUNDATION and line.next_touch[second.onto] >= later:  # or gone straight
        first.onto, second.card = second.onto, _DROPPED
        return True
    return False


def drop_idle_moves(line: Record) -> None:
    """The line must win, so that every card has a last move."""
    changed = True
    while changed:
        changed = False
        for card in range(64):
            line.next_move[card] = line.next_touch[card] = line.length
        for index in range(line.length - 1, -1, -1):
            move = line.moves[index]
            if move.card != _DROPPED and move.onto != FOUNDATION:
                changed |= _merge_with_next(line, move)
            if move.card != _DROPPED:
                line.next_move[move.card] = line.next_touch[move.card] = index
                line.next_touch[move.source] = line.next_touch[move.onto] = index
    length, line.length = line.length, 0
    for index in range(length):
        move = line.moves[index]
        if move.card != _DROPPED:
            append(line, move.card, move.source, move.onto)
