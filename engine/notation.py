"""The text forms of layouts and solutions: `6H JH 5C AD/2H 2C…` and `5S>6S AD>F`."""

import itertools
import re
from collections.abc import Iterable, Sequence

from .cards import (
    CARD_NAMED,
    DECK,
    NAMES,
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    card_label,
    rank_of,
    suit_of,
)
from .errors import InputError, quoted
from .rules import COLUMNS, Move, Position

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
_MOVE_NUMBER = re.compile(r"[0-9]+[.):]")


def card_spelled(text: str) -> Card | None:
    """The card that `TH`, `10h`, `H10` or `10♥` means, if any."""
    card = _SPELLINGS.get(text)
    return _SPELLINGS.get(text.translate(_EMOJI_MARKS).upper()) if card is None else card


def parse_card(text: str) -> Card:
    card = card_spelled(text)
    if card is None:
        raise InputError(f"{quoted(text)} is not a card: write a rank and a suit, as in AS or 10H")
    return card


def parse_layout(layout: str) -> Position:
    """Read columns joined by `/`. Cards that are absent must be on their foundations."""
    columns = [[parse_card(word) for word in column.split()] for column in layout.split("/")]
    return checked_position(columns)


def checked_position(
    columns: Sequence[Sequence[Card]],
    foundations: Sequence[int] | None = None,
    places: Sequence[str] | None = None,
) -> Position:
    """Refuse columns that one deck cannot make. `places` says where each column was written."""
    places = places or [f"column {number}" for number in range(1, len(columns) + 1)]
    if len(columns) > COLUMNS:
        raise InputError(f"{places[COLUMNS]}: a 14th column, but the game has {COLUMNS}")
    check_cards(columns, foundations, places)
    return Position(tuple(map(tuple, columns)) + ((),) * (COLUMNS - len(columns)))


def check_cards(
    groups: Sequence[Sequence[Card]], foundations: Sequence[int] | None, places: Sequence[str]
) -> None:
    """Refuse a card that is repeated or missing, however the cards are grouped."""
    found_at: dict[Card, str] = {}
    for group, place in zip(groups, places, strict=True):
        for card in group:
            if card in found_at:
                raise InputError(f"{place}: {NAMES[card]} is repeated (first at {found_at[card]})")
            if foundations and rank_of(card) < foundations[suit_of(card)]:
                raise InputError(f"{place}: {NAMES[card]} is in a column and on its foundation")
            found_at[card] = place
    if len(found_at) < len(DECK):
        _check_absent_cards(set(found_at), foundations, places)


def _check_absent_cards(
    in_play: set[Card], foundations: Sequence[int] | None, places: Sequence[str]
) -> None:
    if foundations is None:
        if not in_play and len(places) < COLUMNS:
            raise InputError("there are no cards")
        foundations = [
            min((rank_of(card) for card in in_play if suit_of(card) == suit), default=len(RANKS))
            for suit in range(4)
        ]
    missing = [
        NAMES[card]
        for card in DECK
        if card not in in_play and rank_of(card) >= foundations[suit_of(card)]
    ]
    if missing:
        listed = " ".join(missing[:6]) + (f" and {len(missing) - 6} more" if missing[6:] else "")
        ends = list(dict.fromkeys([*places[:1], *places[-1:]]))
        where = " to ".join(ends) + ": " if ends else ""
        raise InputError(f"{where}{listed} {'are' if missing[1:] else 'is'} missing")


def parse_moves(text: str) -> list[Move]:
    """Read moves such as `5S>6S AD>F`, in any letter case, apart by spaces or commas."""
    moves = []
    sides = text.replace("->", ">").replace("→", ">").split(">")
    words = re.findall(r"[^\s,;]+", ">".join(side.strip() for side in sides))
    for number, word in enumerate(itertools.filterfalse(_MOVE_NUMBER.fullmatch, words), 1):
        source, _, target = word.partition(">")
        card, onto = card_spelled(source), card_spelled(target)
        if card is None or (onto is None and target.upper() != "F"):
            raise InputError(f"move {number}: {quoted(word)} is not a move such as 5S>6S or AD>F")
        moves.append(Move(card, onto))
    return moves


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def describe_move(move: Move) -> str:
    """A move in words: `5♠ onto 6♠`, `A♦ to its foundation`."""
    target = "to its foundation" if move.onto is None else f"onto {card_label(move.onto)}"
    return f"{card_label(move.card)} {target}"
