"""Decide a batch of layouts in one call, and spell out its wins. The solver starts here."""

from ...native.primitives import Array, Record, record_type
from .bits import DECK
from .exact.restarts import begin, search_on
from .exact.spell import spell
from .exact.workspace import DEAD, OUT_OF_NODES, WON, Workspace
from .game.line import MAX_MOVES, drop_idle_moves
from .game.start import load
from .game.text import MOVE_CHARACTERS, read_layout, write_line
from .loose.search import search_loosely
from .rules import OUR_RULES, SPANISH_PATIENCE, are_loose
from .windows import LOOSE, LOOSE_AND_RELAXED, ONE_WAY, finds_lost_window

DECISION = record_type(outcome="i8", nodes="i8", text_end="i8")
LONGEST_TEXT = MAX_MOVES * MOVE_CHARACTERS

# How a win is spelled: without idle moves; with the hops that hints need; or just as it comes.
TIDY, STEADY, ROUGH = 0, 1, 2

_NODES_BEFORE_WINDOWS = 2500
_FIRST_WINDOW_BUDGET = 250
_LOOSE_GROWTH = 4  # of the budget, from round to round
_REAL_SHARE, _RELAXED_SHARE = 8, 4  # times the budget: for the real game, and a relaxed window


def _settle_one_way(scratch: Record, slots: Array, nogoods: Array) -> int:
    """Take turns between the real game, which can be won or lost, and windows, which prove loss."""
    slots_each, nogoods_each = len(slots) // 2, len(nogoods) // 2
    for_game = Workspace(scratch, slots[:slots_each], nogoods[:nogoods_each])
    for_windows = Workspace(scratch, slots[slots_each:], nogoods[nogoods_each:])
    scratch.nodes = scratch.won_window_count = scratch.window_is_open = 0
    begin(scratch.game, for_game, 0, 0)
    turn, budget = _NODES_BEFORE_WINDOWS, _FIRST_WINDOW_BUDGET
    while True:
        outcome = search_on(scratch.game, for_game, turn)
        if outcome != OUT_OF_NODES or scratch.nodes > scratch.node_limit or scratch.game.is_full:
            return outcome
        before = scratch.nodes
        if finds_lost_window(for_windows, ONE_WAY, budget):
            return DEAD
        turn = max(scratch.nodes - before, budget)
        budget *= 2


def _settle_loosely(room: Workspace) -> int:
    """Take the same turns under loose rules. Each search starts afresh, with a larger budget."""
    scratch, budget = room.scratch, _FIRST_WINDOW_BUDGET
    scratch.loose.is_full = False
    while scratch.nodes <= scratch.node_limit and not scratch.loose.is_full:
        outcome = search_loosely(room, 0, False, _REAL_SHARE * budget)
        if outcome != OUT_OF_NODES:
            return outcome
        # Where any card may go to an empty column, no few ranks hold a game up.
        if not scratch.start.rules & SPANISH_PATIENCE:
            for game, share in ((LOOSE_AND_RELAXED, _RELAXED_SHARE), (LOOSE, 1)):
                scratch.won_window_count = 0
                if finds_lost_window(room, game, share * budget):
                    return DEAD
        budget *= _LOOSE_GROWTH
    return OUT_OF_NODES


def decide_layout(room: Workspace, layout: Array, rules: int, spelling: int) -> int:
    """Return a sound layout's outcome, and leave any win in `scratch.line`.

    A win in the one-way game is a win under loose rules too, so that game is decided first.
    """
    scratch = room.scratch
    read_layout(layout, rules, scratch.start)
    outcome = _settle_one_way(scratch, room.slots, room.nogoods)
    if outcome != WON and are_loose(rules):
        outcome = _settle_loosely(room)
    scratch.line.length = 0
    if outcome == WON:
        spell(scratch, load(scratch.start, 0), spelling == STEADY)
        if spelling == TIDY:
            drop_idle_moves(scratch.line)
    return outcome


def decide_batch(
    scratches: Array,
    slots: Array,
    nogoods: Array,
    layouts: Array,
    offsets: Array,
    rules: int,
    pause_after: int,
    spelling: int,
    decisions: Array,
    text: Array,
) -> int:
    """Decide the layouts between these offsets in turn, and return how many are decided.

    It pauses once it has spent so many nodes, or when `text` might not hold another line.
    """
    scratch = scratches[0]
    spent = end = 0
    for index in range(len(decisions)):
        if spent > pause_after or end + LONGEST_TEXT > len(text):
            return index
        layout, decision = layouts[offsets[index] : offsets[index + 1]], decisions[index]
        decision.outcome = decide_layout(
            Workspace(scratch, slots, nogoods), layout, rules, spelling
        )
        end = write_line(scratch.line, text, end)
        decision.nodes, decision.text_end = scratch.nodes, end
        spent += scratch.nodes
    return len(decisions)


def decide_window(
    scratches: Array, slots: Array, nogoods: Array, layout: Array, window: int, budget: int
) -> int:
    """Return the outcome of one window's game. Only the search for a proof's cards asks this."""
    scratch = scratches[0]
    room = Workspace(scratch, slots, nogoods)
    read_layout(layout, OUR_RULES, scratch.start)
    scratch.nodes, scratch.node_limit = 0, budget
    begin(scratch.window, room, DECK ^ window, 0)
    return search_on(scratch.window, room, budget)
