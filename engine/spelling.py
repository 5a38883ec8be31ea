"""The many ways in which people and programs write one card."""

from .cards import CARD_NAMED, RANKS, SUIT_SYMBOLS, SUITS, Card
from .errors import InputError, quoted

_RANK_SPELLINGS = {
    **{rank: rank for rank in RANKS},
    "1": "A",
    "10": "T",
    "11": "J",
    "12": "Q",
    "13": "K",
}
_SUIT_SPELLINGS = dict(zip(SUITS + SUIT_SYMBOLS + "♧♢♡♤", SUITS * 3, strict=True))
_SPELLINGS = {
    spelling: CARD_NAMED[rank + suit]
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit_text, suit in _SUIT_SPELLINGS.items()
    for spelling in (rank_text + suit_text, suit_text + rank_text)
}
_EMOJI_MARKS = {0xFE0E: None, 0xFE0F: None}


def card_spelled(text: str) -> Card | None:
    """The card that `TH`, `10h`, `H10` or `10♥` means, if any."""
    card = _SPELLINGS.get(text)
    return _SPELLINGS.get(text.translate(_EMOJI_MARKS).upper()) if card is None else card


def parse_card(text: str) -> Card:
    card = card_spelled(text)
    if card is None:
        raise InputError(f"{quoted(text)} is not a card: write a rank and a suit, as in AS or 10H")
    return card
