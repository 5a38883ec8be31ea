"""The dealers again, written to be compiled. Tests hold them equal to dealers.py.

Integers here are signed, and wrap at 64 bits.
"""

import math
from typing import Any, TypeAlias

from .dealers import FIRST_TWISTER_DEAL

Array: TypeAlias = Any

LAYOUT_CHARACTERS = 52 * 3 - 1

_TWISTER_WORDS = 624
WORK_WORDS = 52 + _TWISTER_WORDS

_BD, _PYSOL, _KPAT = (int.from_bytes(name) for name in (b"bd", b"pysol", b"kpat"))
_LONGEST_NAME = 5
_LAST_NUMBER = 2**31 - 1
_SEED_TENS, _SEED_UNITS = divmod(2**64 - 1, 10)
_LOW_32 = 2**32 - 1
_GOLDEN_STEP = 0x9E3779B97F4A7C15 - 2**64
_UNBIASED_BELOW = tuple(
    (2**256 - 2**256 % math.factorial(52)) >> 32 * place & _LOW_32 for place in range(7, -1, -1)
)
_RANKS, _SUITS = tuple(b"A23456789TJQK"), tuple(b"CDHS")
_TWISTER_SUITS = (0, 3, 2, 1)
_SPACE, _SLASH, _COLON, _ZERO = b" /:0"
_FIRST_KING = 48


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30 & (1 << 34) - 1) * (0xBF58476D1CE4E5B9 - 2**64)
    bits = (bits ^ bits >> 27 & (1 << 37) - 1) * (0x94D049BB133111EB - 2**64)
    return bits ^ bits >> 31 & (1 << 33) - 1


def _is_unbiased(limbs: Array) -> bool:
    for place in range(8):
        if limbs[place] != _UNBIASED_BELOW[place]:
            return bool(limbs[place] < _UNBIASED_BELOW[place])
    return False


def _bd_shuffle(deck: Array, limbs: Array, seed: int, number: int) -> None:
    """The 256-bit number is eight limbs, highest first. One long division yields five digits."""
    state = _mix(_mix(seed + _GOLDEN_STEP) ^ number)
    while True:
        for word in range(4):
            state += _GOLDEN_STEP
            limbs[2 * word] = _mix(state) >> 32 & _LOW_32
            limbs[2 * word + 1] = _mix(state) & _LOW_32
        if _is_unbiased(limbs):
            break
    for first in range(51, 1, -5):
        divisor, digits = (first + 1) * first * (first - 1) * (first - 2) * (first - 3), 0
        for place in range(8):
            limbs[place], digits = divmod(digits << 32 | limbs[place], divisor)
        for last in range(first, first - 5, -1):
            digits, pick = divmod(digits, last + 1)
            deck[last], deck[pick] = deck[pick], deck[last]
    if not limbs[7] & 1:
        deck[0], deck[1] = deck[1], deck[0]


def _microsoft_shuffle(deck: Array, state: int) -> None:
    for last in range(51, 0, -1):
        state = state * 214013 + 2531011 & (1 << 31) - 1
        pick = (state >> 16) % (last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]


def _seed_twister(words: Array, number: int) -> None:
    """As Python seeds MT19937 from a number of one word."""
    words[0] = word = 19650218
    for place in range(1, _TWISTER_WORDS):
        words[place] = word = 1812433253 * (word ^ word >> 30) + place & _LOW_32
    place, word = 1, words[0]
    for turn in range(2 * _TWISTER_WORDS - 1):
        factor, addend = (1664525, number) if turn < _TWISTER_WORDS else (1566083941, -place)
        words[place] = word = (words[place] ^ (word ^ word >> 30) * factor) + addend & _LOW_32
        place = place + 1 if place + 1 < _TWISTER_WORDS else 1
    words[0] = 1 << 31


def _twister_output(words: Array, place: int) -> int:
    """One of the first 227 outputs, which depend on the seeded words alone."""
    joined = words[place] & 1 << 31 | words[place + 1] & (1 << 31) - 1
    bits: int = words[place + 397] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680
    bits ^= bits << 15 & 0xEFC60000
    return bits ^ bits >> 18


def _twister_shuffle(deck: Array, words: Array, number: int) -> None:
    _seed_twister(words, number)
    for place in range(52):
        deck[place] = place % 13 * 4 + _TWISTER_SUITS[place // 13]
    for last in range(51, 0, -1):
        high = _twister_output(words, 102 - 2 * last)
        low = _twister_output(words, 103 - 2 * last)
        pick = int(((high >> 5 << 26) + (low >> 6)) / 2.0**53 * (last + 1))
        deck[last], deck[pick] = deck[pick], deck[last]


def _lay_out(deck: Array, kings_slide: bool, text: Array) -> None:
    for column in range(13):
        buried = column
        for place in range(column, 52, 13):
            if deck[place] >= _FIRST_KING:
                while place > buried:
                    under = place - 13 if kings_slide else buried
                    deck[place], deck[under] = deck[under], deck[place]
                    place = under
                buried += 13
        for depth in range(4):
            card, at = deck[column + 13 * depth], 12 * column + 3 * depth
            if at:
                text[at - 1] = _SPACE if depth else _SLASH
            text[at], text[at + 1] = _RANKS[card >> 2], _SUITS[card & 3]


def _read_number(text: Array, place: int) -> tuple[int, int]:
    """The 64 bits of a number with no leading zero, and its end: `place` if there is none."""
    value, end = 0, place
    while end < len(text) and _ZERO <= text[end] <= _ZERO + 9:
        digit = text[end] - _ZERO
        if (end > place and not value) or value < 0 or value + (digit > _SEED_UNITS) > _SEED_TENS:
            return 0, place
        value, end = value * 10 + digit, end + 1
    return value, end


def _deal(deal_id: Array, deck: Array, work: Array, layout: Array) -> bool:
    dealer = seed = colon = 0
    while colon < min(len(deal_id), _LONGEST_NAME) and deal_id[colon] > _COLON:
        dealer, colon = dealer << 8 | deal_id[colon], colon + 1
    if dealer not in (_BD, _PYSOL, _KPAT) or colon == len(deal_id) or deal_id[colon] != _COLON:
        return False
    if dealer == _BD:
        seed, end = _read_number(deal_id, colon + 1)
        if end == colon + 1 or end == len(deal_id) or deal_id[end] != _COLON:
            return False
        colon = end
    number, end = _read_number(deal_id, colon + 1)
    if end != len(deal_id) or not 1 <= number <= _LAST_NUMBER:
        return False

    for card in range(52):
        deck[card] = card
    if dealer == _BD:
        _bd_shuffle(deck, work, seed, number)
    elif dealer == _PYSOL and number >= FIRST_TWISTER_DEAL:
        _twister_shuffle(deck, work, number)
    else:
        _microsoft_shuffle(deck, number)
    for place in range(26 if dealer == _KPAT else 0):
        deck[place], deck[51 - place] = deck[51 - place], deck[place]
    _lay_out(deck, dealer == _BD, layout)
    return True


def deal_batch(ids: Array, offsets: Array, work: Array, layouts: Array, ends: Array) -> int:
    """Write layouts end to end: none for an id that is not spelled as we do, or is past 2**31."""
    end = ends[0] = 0
    for row in range(len(offsets) - 1):
        if _deal(ids[offsets[row] : offsets[row + 1]], work[:52], work[52:], layouts[end:]):
            end += LAYOUT_CHARACTERS
        ends[row + 1] = end
    return end
