"""Keep single moves, as codes or in a line, and tidy a line."""

from ....native.primitives import Record, inlined, record_type
from ..bits import bit, pack, unpack
from ..cards import CARD_BITS, CARD_NUMBERS, DECK_SIZE, rank_of
from .text import EMPTY_COLUMN, FOUNDATION

# A step seats at most 48 cards. Seating one of rank r takes at most 2r + 2 hops.
MAX_MOVES = 1 << 17
MAX_SPELLED_STEPS = 200  # at under 655 moves each
MOVE_BITS = 2 * CARD_BITS  # of a move's code

MOVE = record_type(card="i1", source="i1", onto="i1")
LINE = record_type(
    length="i8",
    next_move=("i8", CARD_NUMBERS),  # for each card, on a pass from the line's end
    next_touch=("i8", CARD_NUMBERS),  # the next move of, from or onto it; never too late
    moves=(MOVE, MAX_MOVES),
)

_DROPPED = -1


def encode_move(card: int, onto: int) -> int:
    return pack(card, onto, CARD_BITS)


def decode_move(code: int) -> tuple[int, int]:
    return unpack(code, CARD_BITS)


@inlined
def append(line: Record, card: int, source: int, onto: int) -> None:
    move = line.moves[line.length]
    move.card, move.source, move.onto = card, source, onto
    line.length += 1


@inlined
def _merge_with_next(line: Record, first: Record) -> bool:
    """Make one move of a card's two, if those between would not notice. Return whether it did."""
    later = line.next_move[first.card]
    second = line.moves[later]
    if second.card == _DROPPED:
        return False
    is_needed = first.source == FOUNDATION and line.next_touch[first.card] < later  # as a parent
    could_have_waited = line.next_touch[first.source] >= later and not is_needed
    if could_have_waited:
        line.next_touch[first.source] = later
        first.card, second.source = _DROPPED, first.source
        if second.onto == second.source:
            second.card = _DROPPED
        return True
    if second.onto != FOUNDATION and line.next_touch[second.onto] >= later:  # or gone straight
        first.onto, second.card = second.onto, _DROPPED
        return True
    return False


def drop_idle_moves(line: Record) -> None:
    """Merge a card's moves until no two can be merged. The line must win."""
    changed = True
    while changed:
        changed = False
        # A card's own entries are set by its last play, before any is read.
        line.next_touch[EMPTY_COLUMN] = line.next_touch[FOUNDATION] = line.length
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


def _touched(move: Record) -> int:
    return bit(move.card) | bit(move.source) | bit(move.onto)


def put_off_hops(line: Record) -> None:
    """Make each hop of a one-way line as late as may be: just before a move that would notice."""
    for first in range(line.length - 2, -1, -1):
        hop, place = line.moves[first], first
        card, source, onto, touched = hop.card, hop.source, hop.onto, _touched(hop)
        if onto < DECK_SIZE and rank_of(source) == rank_of(onto):
            while place + 1 < line.length and not touched & _touched(line.moves[place + 1]):
                line.moves[place] = line.moves[place + 1]
                place += 1
            hop = line.moves[place]
            hop.card, hop.source, hop.onto = card, source, onto
