"""Lay out the memory that a call is lent: a *desk* of a fixed size, and then the *tables*.

The exact search and the beam take turns in the tables. More memory makes only the search's larger.
Nothing is carried from one call to the next but the plans, and those only save time.
"""

from ....checker.fast_replay import WORK_WORDS as CHECKERS_WORDS
from ....native.primitives import Array, inlined, record_type, records_in
from ..cards import SUITS
from ..exact.memo import NOGOOD, SLOT
from ..exact.restarts import FIRST_TABLE, GROWTH, MAX_NOGOODS, MAX_SLOTS, table_start
from ..exact.workspace import SCRATCH
from ..game.board import BOARD
from ..game.relaxed import MAX_STEPS
from ..game.text import COLUMNS, LONGEST_LAYOUT, MOVE_CHARACTERS
from ..heuristics.beam import BEAM_ROOM
from ..heuristics.player import PLAYERS_ROOM
from ..heuristics.shorten import TABLE_SIZE
from .message import MESSAGE

LONGEST_PLAN = 150  # moves. A longer line is not kept, and no player is held to it
_PLANS_KEPT = 512

# What a call has found besides its answer. Python and JavaScript read this, and C does not.
REPORT = record_type(
    nodes="i8",
    lower_bound="i8",
    move_number="i8",  # of the move that was illegal, or that lost the game
    met_limit="i8",  # whether any search was left undecided
)

# A move of the player's that cannot be undone, and the board from which it was made.
_TURN = record_type(board=BOARD, number="i8", card="i8", onto="i8")

# The game that the caller has asked about.
_GAME = record_type(
    first=BOARD,
    last=BOARD,
    move_count="i8",
    opening=("i8", LONGEST_PLAN),  # the codes of the first moves
    turns=(_TURN, MAX_STEPS),
    turn_count="i8",
)

# A board's verdict and short line, and the rules and limits under which they were found.
_PLAN = record_type(
    board=BOARD,
    rules="i8",
    node_limit="i8",
    table_bytes="i8",
    verdict="i8",
    length="i8",
    letters=("u1", LONGEST_PLAN * MOVE_CHARACTERS),
)

# The legal moves of a board. A card can go to four parents, a foundation or an empty column.
_MOST_MOVABLE_CARDS = COLUMNS + SUITS
_ANALYSIS = record_type(
    movable_cards=("i8", _MOST_MOVABLE_CARDS),
    moves=(record_type(card="i8", onto="i8", verdict="i8"), _MOST_MOVABLE_CARDS * (SUITS + 2)),
    move_count="i8",
)

DESK = record_type(
    report=REPORT,
    rules="i8",
    scratch=SCRATCH,
    game=_GAME,
    analysis=_ANALYSIS,
    plans=(_PLAN, _PLANS_KEPT),
    message=MESSAGE,
    layout=("u1", LONGEST_LAYOUT),  # of the board in hand
    after_hops=BOARD,
    after_move=BOARD,
    chosen=BOARD,
    doubtful_turns=("i8", MAX_STEPS),
    for_checker=("i8", CHECKERS_WORDS),
    for_player=PLAYERS_ROOM,
)

DESK_BYTES = DESK.itemsize
_SLOT_BYTES, _NOGOOD_BYTES = SLOT.itemsize, NOGOOD.itemsize
_SEARCHES = 2  # the real game, and a window

_END_OF_BEAM_SLOTS = TABLE_SIZE * _SLOT_BYTES
_END_OF_BEAM_NOGOODS = _END_OF_BEAM_SLOTS + TABLE_SIZE * _NOGOOD_BYTES
_END_OF_BEAM_ROOM = _END_OF_BEAM_NOGOODS + BEAM_ROOM.itemsize


def _bytes_for_slots(largest_table: int) -> int:
    return _SEARCHES * table_start(largest_table * GROWTH) * _SLOT_BYTES


def _memory_for(slots: int, nogoods: int) -> int:
    return DESK_BYTES + _bytes_for_slots(slots) + _SEARCHES * nogoods * _NOGOOD_BYTES


LEAST_MEMORY = max(_memory_for(1 << 17, 70_000), DESK_BYTES + _END_OF_BEAM_ROOM)
USUAL_MEMORY = _memory_for(1 << 19, 400_000)  # no search of under 390,000 nodes can fill it
MOST_MEMORY = _memory_for(MAX_SLOTS, MAX_NOGOODS)


@inlined
def search_tables(tables: Array) -> tuple[Array, Array]:
    """Give the slots up to three fifths of the tables, and the nogoods all the rest."""
    slots = FIRST_TABLE
    while 5 * _bytes_for_slots(slots * GROWTH) <= 3 * len(tables):
        slots *= GROWTH
    middle = _bytes_for_slots(slots)
    return records_in(tables[:middle], SLOT), records_in(tables[middle:], NOGOOD)


@inlined
def beam_tables(tables: Array) -> tuple[Array, Array, Array]:
    slots = records_in(tables[:_END_OF_BEAM_SLOTS], SLOT)
    nogoods = records_in(tables[_END_OF_BEAM_SLOTS:_END_OF_BEAM_NOGOODS], NOGOOD)
    return slots, nogoods, records_in(tables[_END_OF_BEAM_NOGOODS:_END_OF_BEAM_ROOM], BEAM_ROOM)
