"""Sets of cards as bit masks. Card `rank * 4 + suit` is that bit, so a rank is one nibble:

    bit   51..48   47..44   ...   7..4   3..0
    rank    K        Q      ...    2      A        within a nibble: S H D C

`cards << 4` is one rank up. A *tally* is laid out alike, with a count in each nibble.
Every integer in the kernel is an int64: Numba turns a mix with uint64 into a float.
"""

from ...native.primitives import inlined, wrapped

DECK = (1 << 52) - 1
ACES = 0xF
CLUBS = 0x1111111111111


@inlined
def bit(card: int) -> int:
    assert 0 <= card < 64, "processors differ on a longer shift"
    return 1 << card


@inlined
def has(cards: int, card: int) -> int:
    assert 0 <= card < 64, "processors differ on a longer shift"
    return cards >> card & 1


@inlined
def same_rank(card: int) -> int:
    return ACES << (card & ~3)


@inlined
def lower_in_suit(card: int) -> int:
    return CLUBS << (card & 3) & (bit(card) - 1)


@inlined
def lower_ranks(card: int) -> int:
    return bit(card & ~3) - 1


@inlined
def tally(cards: int) -> int:
    pairs = cards - (cards >> 1 & CLUBS * 5)
    return (pairs & CLUBS * 3) + (pairs >> 2 & CLUBS * 3)


@inlined
def at_rank(counts: int, card: int) -> int:
    """A tally's count at the rank of a card."""
    return counts >> (card & ~3) & 15


@inlined
def at_least(counts: int, least: int) -> int:
    """A tally that is 1 at each rank where this one has so many, and else 0."""
    return (counts + CLUBS * (8 - least)) >> 3 & CLUBS


@inlined
def ranks_present(counts: int) -> int:
    """All cards of the ranks at which a tally is not zero."""
    return at_least(counts, 1) * 15


@inlined
def scramble(number: int) -> int:
    """A non-negative hash, for slots and noise. Only a heuristic may use it in place of a key."""
    number = wrapped(number)
    number = wrapped((number ^ number >> 31) * 0x5851F42D4C957F2D)
    number = wrapped((number ^ number >> 29) * 0x2545F4914F6CDD1D)
    return number >> 16 & (1 << 48) - 1
