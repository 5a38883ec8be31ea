"""Make the two steps that only loose rules allow: a take-back, and a lodging.

To *lodge* a card is to move it to an empty column. There it is an anchor again, so a mask of the
lodged cards goes beside the state. A King's move there is a lift instead, as in the one-way game.
A *take-back* is a lift or a lodging of a card that is home.
"""

from ....native.primitives import Record, count, inlined
from ..bits import CLUBS, bit, bit_if, has, lower_in_suit
from ..cards import suit_of
from .relaxed import CARD, LIFT, take
from .state import State, height_unit

LODGE = 2 * LIFT


def is_loose_step(state: State, lodged: int, step: int) -> bool:
    """Return whether a step lodges a card, takes one back, or moves one that is lodged."""
    return bool(step & LODGE or has(state.home | lodged, step & CARD))


@inlined
def take_any(start: Record, state: State, lodged: int, step: int) -> tuple[State, int]:
    """Take a step of any kind, and return the new state and the cards that are then lodged.

    Whatever is above a card on its foundation comes back with it. Only a window has any such.
    """
    key, anchors, floating, home = state
    card = step & CARD
    returning = home & CLUBS << suit_of(card) & ~lower_in_suit(card)
    key -= count(returning) * height_unit(suit_of(card))
    leaving = lodged & bit(card)
    afloat = State(key, anchors ^ leaving, floating | leaving | returning, home ^ returning)

    key, anchors, floating, home = take(start, afloat, card | LIFT if step >= LIFT else card)
    lodging = bit_if(card, step & LODGE)
    return State(key, anchors | lodging, floating ^ lodging, home), lodged ^ leaving | lodging
