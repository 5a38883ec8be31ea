"""Search the classes of the loose game for one that the exact search can win.

Steps here can be undone, so no class is lost until all that can be reached have been tried.
"""

import numpy as np

from ....native.primitives import Record, count, inlined, records_in
from ..bits import DECK, pack, pop_lowest, scramble, unpack
from ..exact.classes import first_seating, reseat, start_class
from ..exact.memo import NOGOOD
from ..exact.oracle import ask_oracle
from ..exact.restarts import allow_nodes
from ..exact.search import search_class
from ..exact.workspace import DEAD, OUT_OF_NODES, WON, Workspace
from ..game.line import MAX_SPELLED_STEPS
from ..game.loose_steps import LODGE, is_loose_step, take_any
from ..game.relaxed import LIFT, MAX_STEPS
from ..game.start import load
from ..game.state import Seats, free, read_state, write_state
from ..heap import pop, push
from .steps import open_steps, settled
from .stored import CLASS, Store, add_class, read_class

_SEARCHING = -2  # in place of an outcome
_DEEPEST = MAX_SPELLED_STEPS - MAX_STEPS  # the exact search needs the other frames
_PATIENCE = 300  # the exact search's nodes, for each class that it is asked about

# With no larger budget, the real game is searched breadth first, which finds the fewest steps.
_MOST_FOR_BREADTH = 40_000
_BLOCKER_COST, _CARD_COST, _FROZEN_COST, _MOST_NOISE = 10, 3, 2, 30
_INDEX_BITS = 32

_EXACT_TABLE = 4096  # slots, and as many nogoods
_END_OF_EXACT_TABLES = 4 * _EXACT_TABLE  # in slots, of which a nogood fills under three
_PLACE, _ENTRY = np.dtype("i4"), np.dtype("i8")


def _cost(scratch: Record, frame: Record, lodged: int) -> int:
    """Return how unpromising a class is. Of equal ones, the first to arrive is taken first."""
    if scratch.loose.budget <= _MOST_FOR_BREADTH and not scratch.start.granted:
        return 0
    blockers = scratch.start.blockers & ~(frame.home | frame.floating | lodged)
    cost = _BLOCKER_COST * count(blockers) + _CARD_COST * count(DECK & ~frame.home)
    noise = scramble(frame.key + scratch.loose.budget) % _MOST_NOISE
    return cost + _FROZEN_COST * count(frame.frozen) + noise


def _is_soon_won(work: Workspace, store: Store, index: int) -> bool:
    """Ask the exact search about a stored class. A win fills the frames from its depth on."""
    scratch, asked = work.scratch, store.classes[index]
    start, counters, frame = scratch.start, scratch.counters, scratch.frames[asked.depth]
    read_class(store, index, frame)

    # To the exact search a lodged card floats, as a King does. Its keys do not say which they are.
    frame.anchors ^= asked.lodged
    frame.floating ^= asked.lodged
    start.parentless ^= asked.lodged
    if asked.lodged != scratch.loose.last_lodged:
        scratch.loose.last_lodged = asked.lodged
        counters.keys = _EXACT_TABLE  # so that the table is emptied

    counters.nodes = 0
    allow_nodes(work, _PATIENCE)
    if scratch.loose.is_relaxed:
        outcome = ask_oracle(work, read_state(frame))
    else:
        outcome = search_class(work, asked.depth)
    scratch.nodes += counters.nodes
    start.parentless ^= asked.lodged
    return outcome == WON


def _trace_back(scratch: Record, store: Store, index: int) -> None:
    """Fill the frames with the classes and steps that lead to a stored class."""
    while index:
        reached = store.classes[index]
        index, frame = reached.earlier, scratch.frames[reached.depth - 1]
        read_class(store, index, frame)
        frame.step = reached.step


def _arrive(work: Workspace, store: Store, earlier: int, lodged: int, is_promising: bool) -> int:
    """Store the class in `loose.after`, if it is new. Return an outcome, or else _SEARCHING."""
    scratch, loose = work.scratch, work.scratch.loose
    index = loose.class_count
    if index == len(store.classes) or 2 * index == len(store.places):
        loose.is_full = True
        return OUT_OF_NODES
    if not add_class(store, index, loose.after, lodged):
        return _SEARCHING
    added = store.classes[index]
    added.earlier, added.step = earlier, loose.before.step
    added.depth = min(store.classes[earlier].depth, _DEEPEST) + 1 if index else 0
    entry = pack(_cost(scratch, loose.after, lodged), index, _INDEX_BITS)
    loose.queued = push(store.queue, loose.queued, entry)
    loose.class_count += 1
    scratch.nodes += 1

    is_over = not free(read_state(added))
    is_won = (is_promising or is_over) and added.depth <= _DEEPEST
    is_won = is_won and _is_soon_won(work, store, index)
    if scratch.nodes > scratch.node_limit:
        return OUT_OF_NODES
    if is_won:
        _trace_back(scratch, store, index)
        return WON
    # A game that is over, and too long to spell, must not pass for a lost one.
    return OUT_OF_NODES if is_over or scratch.nodes > loose.stop_at else _SEARCHING


@inlined
def _take_step(work: Workspace, store: Store, earlier: int, step: int) -> int:
    """Arrive at each class to which a step leads from `loose.before`."""
    start, loose = work.scratch.start, work.scratch.loose
    before, after, lodged = loose.before, loose.after, store.classes[earlier].lodged

    # Only a step that the exact search lacks can lead from its loss to its win.
    is_promising = is_loose_step(read_state(before), lodged, step)
    state, lodged = take_any(start, read_state(before), lodged, step)
    state, lodged = settled(start, state, lodged)
    before.step = step
    if loose.is_relaxed:
        write_state(after, state)
        after.frozen = after.seating_count = 0
    else:
        first_seating(start, before, after, state)
    while True:
        outcome = _arrive(work, store, earlier, lodged, is_promising)
        if outcome != _SEARCHING:
            return outcome
        while after.seating_count and not reseat(start, before, after):
            after.seating_count -= 1
        if not after.seating_count:
            return _SEARCHING


@inlined
def _empty_store(room: Workspace, seats: Seats, budget: int) -> Store:
    """Put the classes where the nogoods were, and the rest after the exact search's tables."""
    middle = (_END_OF_EXACT_TABLES + len(room.slots)) // 2
    places = records_in(room.slots[_END_OF_EXACT_TABLES:middle], _PLACE)
    size = 2
    while size <= 2 * (budget + 1) and 2 * size <= len(places):
        size *= 2
    for place in range(size):
        places[place] = 0
    queue = records_in(room.slots[middle:], _ENTRY)
    return Store(records_in(room.nogoods, CLASS), places[:size], queue, seats)


def search_loosely(room: Workspace, granted: int, is_relaxed: bool, budget: int) -> int:
    """Decide the real game or a window, which may be relaxed. After WON, the frames hold a line."""
    scratch = room.scratch
    start, loose = scratch.start, scratch.loose
    state, seats = load(start, granted)
    store = _empty_store(room, seats, budget)
    nogoods = records_in(room.slots[_EXACT_TABLE:_END_OF_EXACT_TABLES], NOGOOD)
    work = Workspace(scratch, room.slots[:_EXACT_TABLE], nogoods)

    loose.is_relaxed, loose.budget, loose.stop_at = is_relaxed, budget, scratch.nodes + budget
    loose.class_count = loose.queued = scratch.counters.scanned = scratch.counters.noise = 0
    loose.last_lodged = DECK  # as no class has
    state, lodged = settled(start, state, 0)
    start_class(start, loose.after, state, seats)
    outcome = _arrive(work, store, 0, lodged, granted != 0)

    while outcome == _SEARCHING and loose.queued:
        _, index = unpack(pop(store.queue, loose.queued), _INDEX_BITS)
        loose.queued -= 1
        read_class(store, index, loose.before)
        plays, lifts, lodgings = open_steps(start, loose.before, store.classes[index].lodged)
        for kind, cards in ((0, plays), (LIFT, lifts), (LODGE, lodgings)):
            while cards and outcome == _SEARCHING:
                card, cards = pop_lowest(cards)
                outcome = _take_step(work, store, index, card | kind)
    return DEAD if outcome == _SEARCHING else outcome
