"""Read layouts and write solutions, as the very text that users see."""

from ....native.primitives import Array, Record, lookup_table
from ..cards import CARD_NUMBERS, CLUB, DECK_SIZE, card_of, rank_of, suit_of

END_OF_COLUMN = 255
FOUNDATION = CARD_NUMBERS - 1
NO_CARD = FOUNDATION  # what a column's last card lies on
COLUMNS = 13
MAX_PLACES = DECK_SIZE + COLUMNS  # cards, and ends of columns
LONGEST_LAYOUT = DECK_SIZE * len("5S ") + COLUMNS
MOVE_CHARACTERS = len("5S>6H ")
_TARGET_OFFSET = len("5S>")

_RANK_LETTERS, _SUIT_LETTERS = b"A23456789TJQK", b"CDHS"
_RANKS = lookup_table([*_RANK_LETTERS], "u1")
_SUITS = lookup_table([*_SUIT_LETTERS], "u1")

# What each letter adds to its card.
_worth = {letter: card_of(rank, CLUB) for rank, letter in enumerate(_RANK_LETTERS)}
_worth |= {letter: suit for suit, letter in enumerate(_SUIT_LETTERS)}
_WORTH = lookup_table([_worth.get(byte, 0) for byte in range(256)])
_SPACE, _SLASH, _ARROW, _HOME = b" />F"


def read_layout(layout: Array, start: Record) -> None:
    """Set `start.places`. The layout must be sound, and in its standard spelling."""
    places = start.places
    index = length = 0
    while index < len(layout) and length < MAX_PLACES - 1:
        if layout[index] == _SLASH:
            places[length] = END_OF_COLUMN
            length += 1
        elif layout[index] != _SPACE:
            places[length] = _WORTH[layout[index]] + _WORTH[layout[index + 1]]
            length += 1
            index += 1
        index += 1
    assert index >= len(layout), "the layout must be sound"
    places[length] = END_OF_COLUMN
    start.place_count = length + 1


def _write_card(text: Array, end: int, card: int) -> int:
    text[end], text[end + 1] = _RANKS[rank_of(card)], _SUITS[suit_of(card)]
    return end + 2


def write_line(line: Record, text: Array, end: int) -> int:
    """Add a line to a text that ends at `end` and has room, and return the new end."""
    for index in range(line.length):
        move = line.moves[index]
        if index:
            text[end] = _SPACE
            end += 1
        end = _write_card(text, end, move.card) + 1
        text[end - 1] = _ARROW
        if move.onto == FOUNDATION:
            text[end] = _HOME
            end += 1
        else:
            end = _write_card(text, end, move.onto)
    return end


def read_move(text: Array, place: int) -> tuple[int, int, int]:
    """Return the card and target of the move at a place in a sound line, and the next place."""
    card = _WORTH[text[place]] + _WORTH[text[place + 1]]
    target = place + _TARGET_OFFSET
    if text[target] == _HOME:
        return card, FOUNDATION, place + MOVE_CHARACTERS - 1
    return card, _WORTH[text[target]] + _WORTH[text[target + 1]], place + MOVE_CHARACTERS
