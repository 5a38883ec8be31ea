"""What the searches over single moves share. A move's code is `card * 64 + onto`."""

from ....native.primitives import Array, Record, inlined, lowest
from ..bits import bit, has, same_rank, scramble
from .relaxed import NO_STEP, safe_step
from .state import parent_of, wanted
from .tableau import Tableau, exposed
from .text import FOUNDATION

MAX_SINGLE_MOVES = 13 * 4 + 4


def list_moves(start: Record, tableau: Tableau, codes: Array) -> int:
    """The moves worth making: a safe play alone, or else all but lifts of a column's last card."""
    safe = safe_step(start, tableau.state)
    if safe != NO_STEP:
        codes[0] = safe * 64 + FOUNDATION
        return 1
    listed = 0
    on_top = cards = exposed(tableau)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if has(wanted(tableau.state.home), card):
            codes[listed] = card * 64 + FOUNDATION
            listed += 1
        targets = on_top & same_rank(card + 4)
        while targets and has(tableau.state.floating | start.liftable, card):
            codes[listed] = card * 64 + lowest(targets)
            targets &= targets - 1
            listed += 1
    return listed


@inlined
def cards_beneath(start: Record, tableau: Tableau, card: int) -> int:
    cards = 0
    while has(tableau.state.floating, card):
        card = parent_of(tableau.seats, card)
        cards |= bit(card)
    return int(cards | start.beneath[card])


@inlined
def signature(tableau: Tableau) -> int:
    """A hash to tell tableaus apart. A clash can cost a line, and never yields a false one."""
    return scramble(tableau.state.key + scramble(tableau.seats.low + scramble(tableau.seats.high)))
