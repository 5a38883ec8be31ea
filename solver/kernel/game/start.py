"""What a search needs to know about its starting position, and never changes."""

import numpy as np

from ....native.primitives import Record, count, highest, lowest
from ..bits import CLUBS, DECK, bit, has, lower_in_suit, lower_ranks
from .state import Seats, State, seated
from .text import END_OF_COLUMN, FOUNDATION, MAX_PLACES

NO_CARD = FOUNDATION  # what a column's last card lies on

START = np.dtype(
    [
        ("places", "i8", MAX_PLACES),  # the cards, with END_OF_COLUMN after each column
        ("place_count", "i8"),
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


_KEY_MARK = 1 << 60  # an empty memo slot is 0, so no key may be
_FOUNDATION_BITS = 16


def load(start: Record, granted: int) -> tuple[State, Seats]:
    """Fill the rest of `start` from its places."""
    start.granted = granted
    start.liftable = start.blockers = start.suit_blockers = 0
    start.under[NO_CARD] = NO_CARD
    seats = Seats(0, 0)
    anchors = floating = in_play = 0
    field = _FOUNDATION_BITS
    under, anchor, run, column = NO_CARD, 0, 0, 0
    column_anchors = 0
    for index in range(start.place_count):
        card = start.places[index]
        if card == END_OF_COLUMN:
            anchors |= anchor
            floating |= run
            in_play |= column
            field += highest(column_anchors) + 1
            under, anchor, run, column = NO_CARD, 0, 0, 0
            column_anchors = 0
            continue
        assert card < 52 and not has(in_play | column, card), "the layout must be sound"
        start.under[card] = under
        start.beneath[card] = column
        if column & lower_ranks(card):
            start.blockers |= bit(card)
        if column & lower_in_suit(card):
            start.suit_blockers |= bit(card)
        if under >> 2 == (card >> 2) + 1:
            seats = seated(seats, card, under)
            run |= bit(card)
        else:
            start.next_anchor[card] = anchor
            start.run_under[card] = run
            start.key_step[card] = bit(field)
            if column:  # lifting a column's last card gains nothing
                start.liftable |= bit(card)
            anchor, run = bit(card), 0
            column_anchors += 1
        column |= bit(card)
        under = card

    assert bit(field) <= _KEY_MARK, "the columns must fit the key"
    key, home = _KEY_MARK, 0
    for suit in range(4):
        suit_cards = CLUBS << suit
        left = in_play & suit_cards
        gone = suit_cards & (bit(lowest(left)) - 1 if left else DECK)
        home |= gone
        key += count(gone) << 4 * suit
    return State(key, anchors, floating, home), seats
