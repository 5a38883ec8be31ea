"""A lower bound on the length of a win, from a game in which any card may be parked anywhere.

There a card must move aside only if one under it goes home first. So which cards have moved
follows from the four foundations, and a table over those gives the fewest such moves to come.
"""

import numpy as np

from ....native.primitives import Record, count, inlined, lowest
from ..bits import DECK, bit
from .start import NO_CARD
from .state import State

_HEIGHTS = 0xFFFF  # the foundations, as they lie in a key
_ALL_HOME = 0xDDDD

PARKING = np.dtype(
    [
        ("above", "i8", 52),
        ("cleared", "i8", 4 * 16),  # by suit and height: those cards, and all that lay on them
        ("to_park", "u1", _HEIGHTS + 1),
    ],
    align=True,
)


@inlined
def _height(key: int, suit: int) -> int:
    return key >> 4 * suit & 15


@inlined
def cleared(parking: Record, key: int) -> int:
    """The cards that are home or must have been parked, when the foundations are this key's."""
    cards = 0
    for suit in range(4):
        cards |= parking.cleared[16 * suit + _height(key, suit)]
    return cards


@inlined
def to_park(parking: Record, key: int) -> int:
    return int(parking.to_park[key & _HEIGHTS])


@inlined
def best_play(parking: Record, key: int) -> tuple[int, int]:
    """The least to park from these foundations on, and the lowest next card that achieves it."""
    gone, best = cleared(parking, key), 1 << 20
    for suit in range(4):
        card = 4 * _height(key, suit) + suit
        if card < 52:
            cost = count(parking.above[card] & ~gone) + to_park(parking, key + bit(4 * suit))
            best = min(best, cost << 6 | card)
    return best >> 6, best & 63


def fill_parking(parking: Record, start: Record, state: State) -> None:
    for card in range(52):
        parking.above[card] = 0
    cards = ~state.home & DECK
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        under = start.under[card]
        while under != NO_CARD:
            parking.above[under] |= bit(card)
            under = start.under[under]
    for suit in range(4):
        parking.cleared[16 * suit] = 0
        for rank in range(13):
            card, place = 4 * rank + suit, 16 * suit + rank
            parking.cleared[place + 1] = parking.cleared[place] | parking.above[card] | bit(card)

    parking.to_park[_ALL_HOME] = 0
    for spades in range(13, _height(state.key, 3) - 1, -1):
        for hearts in range(13, _height(state.key, 2) - 1, -1):
            for diamonds in range(13, _height(state.key, 1) - 1, -1):
                for clubs in range(13, _height(state.key, 0) - 1, -1):
                    key = spades << 12 | hearts << 8 | diamonds << 4 | clubs
                    if key != _ALL_HOME:
                        parking.to_park[key] = best_play(parking, key)[0]
