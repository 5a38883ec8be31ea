"""Read layouts and write solutions, as the very text that users see."""

from ....native.primitives import Array, Record, inlined, lookup_table
from ..cards import CARD_NUMBERS, CLUB, DECK_SIZE, card_of, rank_of, suit_of

END_OF_COLUMN = 255
FOUNDATION = CARD_NUMBERS - 1
NO_CARD = FOUNDATION  # what is under a column's last card
EMPTY_COLUMN = DECK_SIZE  # as if it were a card one rank above the Kings
COLUMNS = 13
MAX_PLACES = DECK_SIZE + COLUMNS  # cards, and ends of columns
LONGEST_LAYOUT = DECK_SIZE * len("5S ") + COLUMNS
MOVE_CHARACTERS = len("5S>6H ")
_TARGET_OFFSET = len("5S>")

RANK_LETTERS, SUIT_LETTERS = b"A23456789TJQK", b"CDHS"
_RANKS = lookup_table([*RANK_LETTERS], "u1")
_SUITS = lookup_table([*SUIT_LETTERS], "u1")

# What each letter adds to its card.
_worth = {letter: card_of(rank, CLUB) for rank, letter in enumerate(RANK_LETTERS)}
_worth |= {letter: suit for suit, letter in enumerate(SUIT_LETTERS)}
_WORTH = lookup_table([_worth.get(byte, 0) for byte in range(256)])
SPACE, SLASH, ARROW, HOME, EMPTY = b" />FE"


def read_card(text: Array, place: int) -> int:
    return int(_WORTH[text[place]] + _WORTH[text[place + 1]])


def read_layout(layout: Array, rules: int, start: Record) -> None:
    """Set `start.board` and `start.rules`. The layout must be sound, in its standard spelling."""
    start.rules = rules
    places = start.board.places
    index = length = 0
    while index < len(layout) and length < MAX_PLACES - 1:
        if layout[index] == SLASH:
            places[length] = END_OF_COLUMN
            length += 1
        elif layout[index] != SPACE:
            places[length] = read_card(layout, index)
            length += 1
            index += 1
        index += 1
    assert index >= len(layout), "the layout must be sound"
    places[length] = END_OF_COLUMN
    start.board.length = length + 1


def write_card(text: Array, end: int, card: int) -> int:
    text[end], text[end + 1] = _RANKS[rank_of(card)], _SUITS[suit_of(card)]
    return end + 2


@inlined
def write_move(text: Array, end: int, card: int, onto: int) -> int:
    end = write_card(text, end, card)
    text[end] = ARROW
    if onto >= DECK_SIZE:
        text[end + 1] = HOME if onto == FOUNDATION else EMPTY
        return end + 2
    return write_card(text, end + 1, onto)


def write_line(line: Record, text: Array, end: int) -> int:
    """Add a line to a text that ends at `end` and has room, and return the new end."""
    for index in range(line.length):
        if index:
            text[end] = SPACE
            end += 1
        end = write_move(text, end, line.moves[index].card, line.moves[index].onto)
    return end


def read_move(text: Array, place: int) -> tuple[int, int, int]:
    """Return the card and target of the move at a place in a sound line, and the next place."""
    card = read_card(text, place)
    target = place + _TARGET_OFFSET
    if text[target] == HOME:
        return card, FOUNDATION, place + MOVE_CHARACTERS - 1
    if text[target] == EMPTY:
        return card, EMPTY_COLUMN, place + MOVE_CHARACTERS - 1
    return card, read_card(text, target), place + MOVE_CHARACTERS
