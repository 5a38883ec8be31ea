"""Ask the exact search to finish a game from a class of the loose search."""

from ....native.primitives import Record, records_in
from ..exact.blame import facts_of
from ..exact.facts import add_facts
from ..exact.memo import NOGOOD, find, recall
from ..exact.restarts import allow_nodes
from ..exact.search import search_class
from ..exact.workspace import DEAD, WON, Workspace
from ..game.line import MAX_SPELLED_STEPS
from ..game.relaxed import MAX_STEPS, NO_STEP
from .stored import NONE, Store, read_class

DEEPEST = MAX_SPELLED_STEPS - MAX_STEPS  # the exact search needs the other frames
_PATIENCE = 300  # its nodes, for each class that it is asked about
_TABLE = 4096  # slots, and as many nogoods
SLOTS_FOR_FINISHING = 4 * _TABLE  # a nogood fills under three


def _trace_back(scratch: Record, store: Store, index: int, depth: int) -> int:
    """Fill the frames to some depth with the way to a class. Return the cards lodged there."""
    lodged, step = 0, NO_STEP
    while index != NONE:
        reached = store.classes[index]
        if reached.depth <= depth:
            read_class(store, index, scratch.frames[reached.depth])
            scratch.frames[reached.depth].step = step
        if reached.depth == depth:
            lodged = store.states[reached.state].lodged
        index, step = reached.earlier, reached.step
    return lodged


def is_soon_won(room: Workspace, store: Store, index: int, depth: int) -> bool:
    """Return whether the one-way game is soon won from some depth on the way to a class.

    If so, the frames hold the whole line. If not, the cause is added to the blame.
    """
    scratch, start, counters = room.scratch, room.scratch.start, room.scratch.counters
    nogoods = records_in(room.slots[_TABLE:SLOTS_FOR_FINISHING], NOGOOD)
    work = Workspace(scratch, room.slots[:_TABLE], nogoods)
    lodged, frame = _trace_back(scratch, store, index, depth), scratch.frames[depth]

    # To the exact search a lodged card floats, as a King does. Its keys do not say which they are.
    frame.anchors ^= lodged
    frame.floating ^= lodged
    start.parentless ^= lodged
    if lodged != scratch.loose.last_lodged:
        scratch.loose.last_lodged = lodged
        counters.keys = _TABLE  # so that the table is emptied

    counters.nodes = 0
    allow_nodes(work, _PATIENCE)
    outcome, cause = search_class(work, depth), facts_of(frame, frame.frozen)
    if outcome == DEAD:
        _, cause = recall(counters, work.slots[find(work.slots, frame.key)], nogoods, cause)
    add_facts(scratch.loose.before.blame, cause)
    scratch.nodes += counters.nodes
    start.parentless ^= lodged
    return outcome == WON
