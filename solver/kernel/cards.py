"""A card is the number `rank * 4 + suit`, where an Ace has rank 0."""

SUITS, RANKS, DECK_SIZE = 4, 13, 52
CLUB, DIAMOND, HEART, SPADE = range(SUITS)
KING = RANKS - 1
CARD_BITS = 6  # enough for a card, or for the number that stands for none
CARD_NUMBERS = 1 << CARD_BITS


def rank_of(card: int) -> int:
    return card >> 2


def suit_of(card: int) -> int:
    return card & 3


def suit_bits(card: int) -> tuple[int, int]:
    """Return the low and the high bit of a card's suit, each as 0 or 1."""
    return card & 1, card >> 1 & 1


def card_of(rank: int, suit: int) -> int:
    return rank * SUITS + suit


def club_of(card: int) -> int:
    return card & ~3


def next_in_suit(card: int) -> int:
    return card + SUITS
