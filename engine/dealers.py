"""Deal ids and the dealers behind them. An id means the same cards forever: see docs/rules.md."""

import math
import random
import re
from collections.abc import Callable
from typing import NamedTuple

from .cards import CARD_NAMED, DECK, KING, RANKS, Card, card_of
from .errors import InputError, quoted, require_range
from .rules import CARDS_PER_COLUMN, COLUMNS, Position

MAX_SEED = 2**64 - 1
LAST_DEAL = {"bd": 2**63 - 1, "pysol": 10**20 - 1, "kpat": 2**31 - 1}

_ID = re.compile(r"(?:bd:([0-9]{1,30})|(pysol|kpat)):([0-9]{1,30})", re.IGNORECASE | re.ASCII)
_FIRST_KING = card_of(KING, 0)
_MASK_64 = 2**64 - 1
_GOLDEN_STEP = 0x9E3779B97F4A7C15
_UNBIASED_BELOW = 2**256 - 2**256 % math.factorial(52)
_LAST_PYSOL_MICROSOFT_DEAL = 32000


class DealId(NamedTuple):
    dealer: str
    seed: int
    number: int

    def __str__(self) -> str:
        if self.dealer == "bd":
            return f"bd:{self.seed}:{self.number}"
        return f"{self.dealer}:{self.number}"

    def check(self) -> None:
        if self.dealer not in LAST_DEAL:
            raise InputError(f"no dealer {quoted(self.dealer)}: choose bd, pysol or kpat")
        if self.dealer != "bd" and self.seed:
            raise InputError(f"the {self.dealer} dealer takes no seed")
        require_range("the seed", self.seed, 0, MAX_SEED)
        require_range(f"a {self.dealer} deal's number", self.number, 1, LAST_DEAL[self.dealer])

    def deal(self) -> Position:
        if self.dealer == "bd":
            return _lay_out(bd_shuffle(self.seed, self.number), _slide_kings)
        shuffle = _pysol_shuffle if self.dealer == "pysol" else _kpat_shuffle
        return _lay_out(shuffle(self.number), _swap_kings)


def is_deal_id(text: str) -> bool:
    return _ID.fullmatch(text.strip()) is not None


def parse_id(text: str) -> DealId:
    match = _ID.fullmatch(text.strip())
    if not match:
        raise InputError(f"{quoted(text)} is not a deal id: write bd:SEED:N, pysol:N or kpat:N")
    seed, dealer, number = match.groups()
    deal_id = DealId((dealer or "bd").lower(), int(seed or 0), int(number))
    try:
        deal_id.check()
    except InputError as error:
        raise InputError(f"{text.strip()}: {error}") from None
    return deal_id


def deal(deal_id: str) -> Position:
    """The cards of `bd:SEED:N`, `pysol:N` or `kpat:N`."""
    return parse_id(deal_id).deal()


def bd_shuffle(seed: int, number: int) -> list[Card]:
    """Draw one 256-bit number from SplitMix64, and read it as the digits of a Fisher-Yates."""
    state = _mix(_mix((seed + _GOLDEN_STEP) & _MASK_64) ^ number)
    digits = _UNBIASED_BELOW
    while digits >= _UNBIASED_BELOW:
        digits = 0
        for _ in range(4):
            state = (state + _GOLDEN_STEP) & _MASK_64
            digits = digits << 64 | _mix(state)
    deck = list(DECK)
    for last in range(51, 0, -1):
        digits, pick = divmod(digits, last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK_64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK_64
    return bits ^ bits >> 31


def _microsoft_shuffle(number: int) -> list[Card]:
    deck, state = list(DECK), number
    for last in range(51, 0, -1):
        state = (state * 214013 + 2531011) % 2**31
        pick = (state >> 16) % (last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def _kpat_shuffle(number: int) -> list[Card]:
    return _microsoft_shuffle(number)[::-1]


def _pysol_shuffle(number: int) -> list[Card]:
    if number <= _LAST_PYSOL_MICROSOFT_DEAL:
        return _microsoft_shuffle(number)
    # PySolFC calls Random.random(), the one stream that Python promises never to change.
    draw = random.Random(number).random
    deck = [CARD_NAMED[rank + suit] for suit in "CSHD" for rank in RANKS]
    for last in range(51, 0, -1):
        pick = int(draw() * (last + 1))
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def _lay_out(deck: list[Card], bury_kings: Callable[[list[Card]], list[Card]]) -> Position:
    """Deal four rows of 13, the buried row first."""
    columns = [deck[start::COLUMNS] for start in range(COLUMNS)]
    for king in range(_FIRST_KING, 52):
        index = deck.index(king) % COLUMNS
        columns[index] = bury_kings(columns[index])
    return Position(tuple(map(tuple, columns)))


def _slide_kings(column: list[Card]) -> list[Card]:
    return sorted(column, key=_FIRST_KING.__gt__)


def _swap_kings(column: list[Card]) -> list[Card]:
    buried = 0
    for depth in range(CARDS_PER_COLUMN):
        if column[depth] >= _FIRST_KING:
            column[buried], column[depth] = column[depth], column[buried]
            buried += 1
    return column
