"""A line of single moves, and the dropping of idle ones."""

import numpy as np

from ....native.primitives import Record, inlined
from ..bits import bit
from .text import FOUNDATION

# Above the longest spelling: 104 steps, each seating at most 48 cards with 25 hops apiece.
MAX_MOVES = 1 << 17

MOVE = np.dtype([("card", "i1"), ("source", "i1"), ("onto", "i1")])
LINE = np.dtype([("length", "i8"), ("moves", MOVE, MAX_MOVES)], align=True)

_DROPPED = -1


@inlined
def append(line: Record, card: int, source: int, onto: int) -> None:
    move = line.moves[line.length]
    move.card, move.source, move.onto = card, source, onto
    line.length += 1


@inlined
def _merge_with_next(line: Record, index: int, hops_again: int) -> bool:
    """Make one move of a card's two, if the moves between them would not notice."""
    first = line.moves[index]
    touched = 0
    for later in range(index + 1, line.length):
        second = line.moves[later]
        if second.card == _DROPPED:
            continue
        if second.card != first.card:
            touched |= bit(second.card) | bit(second.source) | bit(second.onto)
            if touched & bit(first.source) and not hops_again:
                break
            continue
        if not touched & bit(first.source):  # it could have waited where it was
            first.card, second.source = _DROPPED, first.source
            if second.onto == second.source != FOUNDATION:
                second.card = _DROPPED
            return True
        if second.onto != FOUNDATION and not touched & bit(second.onto):  # or gone straight there
            first.onto, second.card = second.onto, _DROPPED
            return True
        break
    return False


def drop_idle_moves(line: Record) -> None:
    changed = True
    while changed:
        changed = False
        hop_later = 0
        for index in range(line.length - 1, -1, -1):
            card, onto = line.moves[index].card, line.moves[index].onto
            if card != _DROPPED and onto != FOUNDATION:
                changed |= _merge_with_next(line, index, hop_later & bit(card))
                hop_later |= bit(card)
    length, line.length = line.length, 0
    for index in range(length):
        move = line.moves[index]
        if move.card != _DROPPED:
            append(line, move.card, move.source, move.onto)
