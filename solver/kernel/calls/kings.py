"""Refuse a King on a lower card where the game has none, as engine/formats/acceptance.py does."""

from ....native.primitives import Record
from ..cards import KING, rank_of
from ..game.text import COLUMNS, END_OF_COLUMN
from ..rules import GOOD_MEASURE, UNBURIED_KINGS, fillers
from .message import say, say_card

_NONE = -1
_ROWS_OF_A_DEAL = 4


def _king_beside_a_lower_card(board: Record, step: int) -> int:
    """Return the place of a King that has a lower card before it (-1) or after it (1)."""
    for place in range(board.length):
        card, other = board.places[place], place + step
        is_a_king = card != END_OF_COLUMN and rank_of(card) == KING
        if is_a_king and other >= 0:  # a column's end always follows a card
            neighbour = board.places[other]
            if neighbour != END_OF_COLUMN and rank_of(neighbour) != KING:
                return place
    return _NONE


def _are_rows(board: Record) -> bool:
    rows = length = 0
    for place in range(board.length):
        if board.places[place] == END_OF_COLUMN:
            rows += length == COLUMNS
            length = 0
        else:
            length += 1
    return rows == _ROWS_OF_A_DEAL


def is_possible(desk: Record) -> bool:
    """Return whether the game can have its first board. If not, say the likely cause."""
    board, message = desk.game.first, desk.message
    place, are_rows = _king_beside_a_lower_card(board, -1), _are_rows(board)
    if place == _NONE or desk.rules & UNBURIED_KINGS or (fillers(desk.rules) and not are_rows):
        return True
    say_card(message, board.places[place])
    say(message, b" lies on ")
    say_card(message, board.places[place - 1])
    say(message, b", in a position that this game cannot have. ")
    if are_rows:
        say(message, b"These look like rows: write the 13 columns")
    elif _king_beside_a_lower_card(board, 1) == _NONE:
        say(message, b"The columns look reversed: in each, the card that can move comes last")
    elif desk.rules & GOOD_MEASURE:
        say(message, b"It may be from PySolFC, which deals a few like this")
    else:
        say(message, b"It may be a deal of Portuguese Solitaire or Spanish Patience")
    say(message, b". To accept it as it is, add BAKERS_DOZEN_UNBURIED_KINGS to the rules")
    return False
