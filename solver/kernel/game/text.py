"""Layouts in, and solutions out, as the very text that users see."""

from ....native.primitives import Array, Record, inlined, lookup_table

END_OF_COLUMN = 255
FOUNDATION = 63
MAX_PLACES = 52 + 13  # cards, and ends of columns
MOVE_CHARACTERS = 6

_RANK_LETTERS, _SUIT_LETTERS = b"A23456789TJQK", b"CDHS"
_RANKS = lookup_table([*_RANK_LETTERS], "u1")
_SUITS = lookup_table([*_SUIT_LETTERS], "u1")

# What each letter adds to its card.
_WORTH = lookup_table(
    [4 * max(_RANK_LETTERS.find(byte), 0) + max(_SUIT_LETTERS.find(byte), 0) for byte in range(256)]
)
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


@inlined
def _write_card(text: Array, end: int, card: int) -> int:
    text[end], text[end + 1] = _RANKS[card >> 2], _SUITS[card & 3]
    return end + 2


def write_line(line: Record, text: Array, end: int) -> int:
    """Add a line to a text that ends here, and has room. Returns the new end."""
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
    """The card and target of the move at a place in a sound line, and the next one's place."""
    card = _WORTH[text[place]] + _WORTH[text[place + 1]]
    if text[place + 3] == _HOME:
        return card, FOUNDATION, place + MOVE_CHARACTERS - 1
    return card, _WORTH[text[place + 3]] + _WORTH[text[place + 4]], place + MOVE_CHARACTERS
