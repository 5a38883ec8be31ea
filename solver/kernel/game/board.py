"""A *board* is a position as it is written: its cards in order, with a mark after each column."""

from ....native.primitives import Array, Record, record_type
from ..bits import has, scramble
from ..cards import DECK_SIZE, rank_of
from ..rules import TAKE_BACK, fillers
from .text import EMPTY_COLUMN, END_OF_COLUMN, FOUNDATION, MAX_PLACES, SLASH, SPACE, write_card

BOARD = record_type(length="i8", places=("i2", MAX_PLACES))
NOWHERE = -1  # the place of a card that is home


def add_place(board: Record, card: int) -> None:
    board.places[board.length] = card
    board.length += 1


def copy_board(source: Record, target: Record) -> None:
    target.length = source.length
    for place in range(source.length):
        target.places[place] = source.places[place]


def is_same_board(board: Record, other: Record) -> bool:
    """Compare two boards, of which only the first need be sound."""
    for place in range(board.length):
        if board.places[place] != other.places[place]:
            return False
    return bool(board.length == other.length)


def hash_of(board: Record) -> int:
    mixed = 0
    for place in range(board.length):
        mixed = scramble(mixed + board.places[place])
    return mixed


def place_of(board: Record, card: int) -> int:
    for place in range(board.length):
        if board.places[place] == card:
            return place
    return NOWHERE


def first_empty_column(board: Record) -> int:
    """Return the place of the first empty column's mark, or else NOWHERE."""
    for place in range(board.length):
        starts_a_column = place == 0 or board.places[place - 1] == END_OF_COLUMN
        if starts_a_column and board.places[place] == END_OF_COLUMN:
            return place
    return NOWHERE


def source_of(board: Record, card: int) -> int:
    """Return what a card lies on: a card, EMPTY_COLUMN or FOUNDATION."""
    place = place_of(board, card)
    if place == NOWHERE:
        return FOUNDATION
    return int(min(board.places[place - 1], EMPTY_COLUMN)) if place else EMPTY_COLUMN


def is_hop(board: Record, card: int, onto: int) -> bool:
    """Return whether a legal move only takes a card from one parent to another."""
    return onto < DECK_SIZE and rank_of(source_of(board, card)) == rank_of(onto)


def can_be_undone(board: Record, rules: int, card: int, onto: int) -> bool:
    """Return whether the card of a legal move could go straight back."""
    source = source_of(board, card)
    if onto == FOUNDATION and not rules & TAKE_BACK:
        return False
    if source == EMPTY_COLUMN:
        return bool(has(fillers(rules), card))
    return source == FOUNDATION or rank_of(source) == rank_of(card) + 1


def make_move(board: Record, card: int, onto: int) -> None:
    """Make a move, which must be legal."""
    places, source = board.places, place_of(board, card)
    target = first_empty_column(board) if onto == EMPTY_COLUMN else place_of(board, onto) + 1
    if source != NOWHERE:
        board.length -= 1
        for place in range(source, board.length):
            places[place] = places[place + 1]
        target -= source < target
    if onto != FOUNDATION:
        for place in range(board.length, target, -1):
            places[place] = places[place - 1]
        places[target] = card
        board.length += 1


def write_layout(board: Record, text: Array) -> int:
    """Write a board in the standard spelling, and return the length of the text."""
    end = 0
    for place in range(board.length - 1):  # the last column's mark is not written
        if board.places[place] == END_OF_COLUMN:
            text[end] = SLASH
            end += 1
            continue
        end = write_card(text, end, board.places[place])
        if board.places[place + 1] != END_OF_COLUMN:
            text[end] = SPACE
            end += 1
    return end
