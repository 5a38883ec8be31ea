"""What a search needs to know about its starting position, and never changes."""

from typing import NamedTuple

import numpy as np

from ..bits import ACES, CLUBS, DECK, bit, count, highest, lower_in_suit, lower_ranks, lowest
from ..jit import Record, compiled, inlined

END_OF_COLUMN = 255
NO_CARD = 63

BOARD = np.dtype(
    [
        ("under", "i8", 64),  # the card that each card lies on, or NO_CARD
        ("next_anchor", "i8", 64),  # as a mask: the anchor that takes over from this one
        ("run_under", "i8", 64),  # the cards between those two, which then float
        ("key_step", "i8", 64),  # what this anchor's leaving adds to the key
        ("beneath", "i8", 64),  # all the cards under this one
        ("liftable", "i8"),  # cards that lie on a card which is not their parent
        ("blockers", "i8"),  # cards over a lower one
        ("suit_blockers", "i8"),  # cards over a lower one of their suit
        ("granted", "i8"),  # all cards of the ranks that have holes without end
    ],
    align=True,
)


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


_KEY_MARK = 1 << 60  # an empty memo slot is 0, so no key may be
_FOUNDATION_BITS = 16


@inlined
def parent_of(seats: Seats, child: int) -> int:
    return (child | 3) + 1 + (seats.low >> child & 1) + 2 * (seats.high >> child & 1)


@inlined
def seated(seats: Seats, child: int, parent: int) -> Seats:
    return Seats(
        seats.low & ~bit(child) | (parent & 1) << child,
        seats.high & ~bit(child) | (parent >> 1 & 1) << child,
    )


@compiled
def load(board: Record, columns: bytes, granted: int) -> tuple[State, Seats]:
    """Fill the board from columns of cards, each closed by END_OF_COLUMN."""
    board.granted = granted
    board.liftable = board.blockers = board.suit_blockers = 0
    board.under[NO_CARD] = NO_CARD
    seats = Seats(0, 0)
    anchors = floating = in_play = 0
    field = _FOUNDATION_BITS
    under, anchor, run, column = NO_CARD, 0, 0, 0
    column_anchors = 0
    for index in range(len(columns)):
        card = int(np.int64(columns[index]))
        if card == END_OF_COLUMN:
            anchors |= anchor
            floating |= run
            in_play |= column
            field += highest(column_anchors) + 1
            under, anchor, run, column = NO_CARD, 0, 0, 0
            column_anchors = 0
            continue
        board.under[card] = under
        board.beneath[card] = column
        if column & lower_ranks(card):
            board.blockers |= bit(card)
        if column & lower_in_suit(card):
            board.suit_blockers |= bit(card)
        if under >> 2 == (card >> 2) + 1:
            seats = seated(seats, card, under)
            run |= bit(card)
        else:
            board.next_anchor[card] = anchor
            board.run_under[card] = run
            board.key_step[card] = bit(field)
            if column:  # lifting a column's last card gains nothing
                board.liftable |= bit(card)
            anchor, run = bit(card), 0
            column_anchors += 1
        column |= bit(card)
        under = card

    key, home = _KEY_MARK, 0
    for suit in range(4):
        suit_cards = CLUBS << suit
        left = in_play & suit_cards
        gone = suit_cards & (bit(lowest(left)) - 1 if left else DECK)
        home |= gone
        key += count(gone) << 4 * suit
    return State(key, anchors, floating, home), seats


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
