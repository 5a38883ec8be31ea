"""A Tableau is a position of the real game: a relaxed state, and a seat for each floating card."""

from typing import NamedTuple

from ....native.primitives import Record, inlined, lowest
from ..bits import as_suit, bit, has, lowered, raised, rank_above, same_rank
from ..cards import CLUB, DIAMOND, HEART, SPADE, suit_bits
from .relaxed import LIFT, empty_columns, take
from .state import Seats, State, free, parent_of, seated, wanted
from .text import EMPTY_COLUMN, FOUNDATION, NO_CARD


class Tableau(NamedTuple):
    state: State
    seats: Seats


@inlined
def exposed(tableau: Tableau) -> int:
    floating, low, high = tableau.state.floating, tableau.seats.low, tableau.seats.high
    parents = raised(
        as_suit(floating & ~high & ~low, CLUB)
        | as_suit(floating & ~high & low, DIAMOND)
        | as_suit(floating & high & ~low, HEART)
        | as_suit(floating & high & low, SPADE)
    )
    return free(tableau.state) & ~parents


@inlined
def child_on(tableau: Tableau, card: int) -> int:
    """Return the floating card on a free one, or NO_CARD."""
    is_low, is_high = suit_bits(card)
    low = tableau.seats.low if is_low else ~tableau.seats.low
    high = tableau.seats.high if is_high else ~tableau.seats.high
    child = tableau.state.floating & lowered(same_rank(card)) & low & high
    return lowest(child) if child else NO_CARD


def card_under(start: Record, tableau: Tableau, card: int) -> int:
    """Return the card that one lies on, or else EMPTY_COLUMN."""
    if has(tableau.state.floating, card):
        return parent_of(tableau.seats, card)
    return int(min(start.under[card], EMPTY_COLUMN))


def _is_legal(start: Record, tableau: Tableau, card: int, onto: int) -> bool:
    if not has(exposed(tableau), card):
        return False
    if onto == FOUNDATION:
        return bool(has(wanted(tableau.state.home), card))
    if onto == EMPTY_COLUMN:
        return bool(has(start.movable_kings, card) and empty_columns(start, tableau.state))
    return bool(has(exposed(tableau) & rank_above(card), onto))


@inlined
def after_move(start: Record, tableau: Tableau, card: int, onto: int) -> Tableau:
    """Make a play, a hop or a lift. A play clears its seat, so that equal tableaus are equal."""
    assert _is_legal(start, tableau, card, onto), "the move must be legal"
    state, seats = tableau
    if onto == FOUNDATION:
        cleared = Seats(seats.low & ~bit(card), seats.high & ~bit(card))
        return Tableau(take(start, state, card), cleared)
    return Tableau(take(start, state, card | LIFT), seated(seats, card, onto))
