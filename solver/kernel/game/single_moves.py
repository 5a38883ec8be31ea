"""List single moves, as codes, for the searches that make them one at a time."""

from ....native.primitives import Array, Record, inlined
from ..bits import bit, bit_if, has, pop_lowest, rank_above, scramble
from ..cards import SUITS
from .line import encode_move
from .relaxed import NO_STEP, empty_columns, safe_step, worth_lifting
from .state import parent_of, wanted
from .tableau import Tableau, exposed
from .text import COLUMNS, EMPTY_COLUMN, FOUNDATION

MAX_SINGLE_MOVES = COLUMNS * SUITS + SUITS  # each top card onto each parent, and each suit's play


def list_moves(start: Record, tableau: Tableau, codes: Array) -> int:
    """Write the codes of the moves worth making, and return how many.

    They are a safe play alone, or else every move but a lift that can gain nothing.
    """
    safe = safe_step(start, tableau.state)
    if safe != NO_STEP:
        codes[0] = encode_move(safe, FOUNDATION)
        return 1
    listed = 0
    on_top = cards = exposed(tableau)
    movable = tableau.state.floating | worth_lifting(start, tableau.state)
    while cards:
        card, cards = pop_lowest(cards)
        if has(wanted(tableau.state.home), card):
            codes[listed] = encode_move(card, FOUNDATION)
            listed += 1
        targets = on_top & rank_above(card)
        if has(start.movable_kings & tableau.state.anchors, card):
            targets = bit_if(EMPTY_COLUMN, empty_columns(start, tableau.state))
        while targets and has(movable, card):
            onto, targets = pop_lowest(targets)
            codes[listed] = encode_move(card, onto)
            listed += 1
    return listed


@inlined
def cards_beneath(start: Record, tableau: Tableau, card: int) -> int:
    cards = 0
    while has(tableau.state.floating, card):
        card = parent_of(tableau.seats, card)
        cards |= bit(card)
    return int(cards | start.beneath[card])


def signature(tableau: Tableau) -> int:
    """Return a hash to tell tableaus apart. A clash can cost a line, but yields no false one."""
    return scramble(tableau.state.key + scramble(tableau.seats.low + scramble(tableau.seats.high)))
