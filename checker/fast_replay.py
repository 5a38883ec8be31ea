"""The replay again, written to be compiled. It reads the very bytes that are shipped.

It passes only what replay.py passes, and only in the standard spelling. It gives no reasons:
whatever it refuses goes to replay.py, which has the last word.
"""

from typing import Any, TypeAlias

Array: TypeAlias = Any

REFUSED = -1
WORK_WORDS = 2 * 53

# For each byte, its place among these letters, from 1, or else 0.
_RANK_OF = bytes(b"A23456789TJQK".find(byte) + 1 for byte in range(256))
_SUIT_OF = bytes(b"CDHS".find(byte) + 1 for byte in range(256))
_SPACE, _SLASH, _ARROW, _HOME = b" />F"
_COLUMNS = 13
_TABLE = 52  # what a column's last card lies on
_GONE, _COVERED, _EXPOSED = 0, 1, 2


def _card_at(text: Array, place: int) -> int:
    """A card is `suit * 13 + rank` here."""
    if place + 1 >= len(text):
        return REFUSED
    rank, suit = _RANK_OF[text[place]], _SUIT_OF[text[place + 1]]
    return int((suit - 1) * 13 + rank - 1) if rank and suit else REFUSED


def _read_layout(layout: Array, under: Array, status: Array) -> int:
    """Returns the number of cards in play."""
    for card in range(52):
        status[card] = _GONE
    place, cards, columns, top = 0, 0, 1, _TABLE
    while place < len(layout):
        if layout[place] == _SLASH:
            place, columns, top = place + 1, columns + 1, _TABLE
            continue
        if top != _TABLE:
            if layout[place] != _SPACE:
                return REFUSED
            place += 1
        card = _card_at(layout, place)
        if card == REFUSED or status[card] != _GONE:
            return REFUSED
        under[card], status[top], status[card] = top, _COVERED, _EXPOSED
        place, cards, top = place + 2, cards + 1, card
    for card in range(52):  # only a suit's lowest cards can be home
        if card % 13 and status[card] == _GONE and status[card - 1] != _GONE:
            return REFUSED
    return cards if columns <= _COLUMNS else REFUSED


def _replay(layout: Array, solution: Array, under: Array, status: Array) -> int:
    cards, moves, place = _read_layout(layout, under, status), 0, 0
    if cards == REFUSED:
        return REFUSED
    while place < len(solution):
        if moves:
            if solution[place] != _SPACE:
                return REFUSED
            place += 1
        card = _card_at(solution, place)
        if card == REFUSED or status[card] != _EXPOSED:
            return REFUSED
        if place + 3 >= len(solution) or solution[place + 2] != _ARROW:
            return REFUSED
        source = under[card]
        if solution[place + 3] == _HOME:
            if card % 13 and status[card - 1] != _GONE:
                return REFUSED
            status[card] = _GONE
            place, cards = place + 4, cards - 1
        else:
            onto = _card_at(solution, place + 3)
            if onto == REFUSED or status[onto] != _EXPOSED or onto % 13 != card % 13 + 1:
                return REFUSED
            under[card], status[onto] = onto, _COVERED
            place += 5
        status[source] = _EXPOSED
        moves += 1
    return REFUSED if cards else moves


def replay_batch(
    layouts: Array,
    layout_offsets: Array,
    solutions: Array,
    solution_offsets: Array,
    work: Array,
    moves: Array,
) -> int:
    """For each layout, write the number of moves in which its solution wins, or REFUSED."""
    for row in range(len(moves)):
        layout = layouts[layout_offsets[row] : layout_offsets[row + 1]]
        solution = solutions[solution_offsets[row] : solution_offsets[row + 1]]
        moves[row] = _replay(layout, solution, work[: _TABLE + 1], work[_TABLE + 1 :])
    return len(moves)
