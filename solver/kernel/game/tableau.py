"""A position of the real game: a relaxed state in which every floating card has its seat."""

from typing import NamedTuple

from ....native.primitives import Record, inlined, lowest
from ..bits import CLUBS, bit, has, same_rank
from .relaxed import LIFT, take
from .start import NO_CARD
from .state import Seats, State, free, parent_of, seated, wanted
from .text import FOUNDATION


class Tableau(NamedTuple):
    state: State
    seats: Seats


@inlined
def _any_in_rank(cards: int) -> int:
    """The club of each rank that has one of these cards."""
    pairs = cards | cards >> 2
    return (pairs | pairs >> 1) & CLUBS


@inlined
def exposed(tableau: Tableau) -> int:
    floating, low, high = tableau.state.floating, tableau.seats.low, tableau.seats.high
    parents = (
        _any_in_rank(floating & ~high & ~low)
        | _any_in_rank(floating & ~high & low) << 1
        | _any_in_rank(floating & high & ~low) << 2
        | _any_in_rank(floating & high & low) << 3
    )
    return free(tableau.state) & ~(parents << 4)


@inlined
def child_on(tableau: Tableau, card: int) -> int:
    """The floating card on a free one, or NO_CARD."""
    low = tableau.seats.low if card & 1 else ~tableau.seats.low
    high = tableau.seats.high if card & 2 else ~tableau.seats.high
    child = tableau.state.floating & same_rank(card) >> 4 & low & high
    return lowest(child) if child else NO_CARD


@inlined
def card_under(start: Record, tableau: Tableau, card: int) -> int:
    if has(tableau.state.floating, card):
        return parent_of(tableau.seats, card)
    return int(start.under[card])


def _is_legal(tableau: Tableau, card: int, onto: int) -> bool:
    if not has(exposed(tableau), card):
        return False
    if onto == FOUNDATION:
        return bool(has(wanted(tableau.state.home), card))
    return bool(has(exposed(tableau) & same_rank(card + 4), onto))


@inlined
def after_move(start: Record, tableau: Tableau, card: int, onto: int) -> Tableau:
    """A play, a hop or a lift. Seats of cards at home are cleared, so equal tableaus are equal."""
    assert _is_legal(tableau, card, onto), "the move must be legal"
    state, seats = tableau
    if onto == FOUNDATION:
        cleared = Seats(seats.low & ~bit(card), seats.high & ~bit(card))
        return Tableau(take(start, state, card), cleared)
    return Tableau(take(start, state, card | LIFT), seated(seats, card, onto))
