"""What changes as a game goes on: its state, and the seats of its floating cards."""

from typing import NamedTuple

from ....native.primitives import Record, inlined
from ..bits import ACES, DECK, bit


class State(NamedTuple):
    """A position of the relaxed game. A card in none of the three masks is buried.

    The key holds the four foundations, then for each column the number of anchors that have
    left it, in a field as wide as that column needs:

        bit   60   ...  (at most 39 bits)  ...   15..12  11..8  7..4  3..0
               1   column 13  ...  column 1        S       H     D     C

    These fix every anchor and every card that is home, and so the whole state.
    """

    key: int
    anchors: int
    floating: int
    home: int


class Seats(NamedTuple):
    """The suit of each floating card's parent: one bit of it in each mask, at the child's place."""

    low: int
    high: int


@inlined
def parent_of(seats: Seats, child: int) -> int:
    return (child | 3) + 1 + (seats.low >> child & 1) + 2 * (seats.high >> child & 1)


@inlined
def seated(seats: Seats, child: int, parent: int) -> Seats:
    return Seats(
        seats.low & ~bit(child) | (parent & 1) << child,
        seats.high & ~bit(child) | (parent >> 1 & 1) << child,
    )


@inlined
def wanted(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & DECK


@inlined
def free(state: State) -> int:
    return state.anchors | state.floating


@inlined
def buried(state: State) -> int:
    return DECK & ~(free(state) | state.home)


@inlined
def read_state(frame: Record) -> State:
    return State(frame.key, frame.anchors, frame.floating, frame.home)


@inlined
def write_state(frame: Record, state: State) -> None:
    frame.key, frame.anchors, frame.floating, frame.home = state


STATE_FIELDS = [(name, "i8") for name in State._fields]
