"""Search the classes of the loose game, whose steps can go round in circles.

Each stored class has a nogood that is only supposed. It starts with no facts, and the class *stands
for* every other of its state that holds them. Expanding the class adds the facts that its steps
depend on. If it gains any, the steps for which it has stood are tried again. Once none is due,
every step from a nogood leads into a nogood, so they are all true and the game is lost.
"""

from ....native.primitives import Record, count, inlined
from ..bits import DECK, bit, has, pack, scramble, unpack
from ..cards import CARD_BITS
from ..exact.blame import close_downward, facts_of, next_seating, why_covered
from ..exact.classes import first_seating, start_class
from ..exact.facts import add_facts, forget, implies, no_facts
from ..exact.memo import SCANS_PER_NODE
from ..exact.parent_sets import read_parent_sets, write_parent_sets
from ..exact.workspace import DEAD, OUT_OF_NODES, WON, Workspace
from ..game.relaxed import CARD, NO_STEP
from ..game.start import load
from ..game.state import free, read_state
from ..heap import pop, push
from ..rules import TAKE_BACK
from .finish import DEEPEST, SLOTS_FOR_FINISHING, is_soon_won
from .oracle import LOST, is_shown_lost
from .steps import after_step, next_step, settled
from .stored import NEW, NONE, USES_A_NODE, Store, empty_store, may_go_on, read_class, state_index

# A search has one of these aims. Or else its aim is a number, and it takes only a win that makes
# progress within so many steps. Only a search for ANY_WIN can show a loss.
ANY_WIN, FEWEST_STEPS = 0, -1

_BLOCKER_COST, _CARD_COST, _REPEAT_COST, _MOST_NOISE = 10, 5, 30, 16
_INDEX_BITS = 32
_MOST_DEPTH = (1 << 15) - 1  # that a class can hold


def _progress(start: Record, state: Record, lodged: int) -> int:
    """Return how many steps have been taken that can never be undone."""
    moved = start.liftable & (state.home | state.floating | lodged)
    return int(count(moved) + (0 if start.rules & TAKE_BACK else count(state.home)))


def _cost(scratch: Record, store: Store, index: int) -> int:
    """Return how long a class should wait to be expanded."""
    queued = store.classes[index]
    if scratch.loose.aim == FEWEST_STEPS:
        return int(queued.depth)
    state = store.states[queued.state]
    blockers = scratch.start.blockers & ~(state.home | state.floating | state.lodged)
    cost = _BLOCKER_COST * count(blockers) + _CARD_COST * count(DECK & ~state.home) + queued.depth
    noise = scramble(index + scratch.loose.budget) % _MOST_NOISE
    return int(cost + noise + (0 if queued.due == NEW else _REPEAT_COST))


def _enqueue(scratch: Record, store: Store, index: int, cards: int) -> None:
    """Make the steps of some cards due in a class."""
    was_queued = store.classes[index].due
    store.classes[index].due |= cards
    if not was_queued:
        entry = pack(_cost(scratch, store, index), index, _INDEX_BITS)
        scratch.loose.queued = push(store.queue, scratch.loose.queued, entry)


def _class_for(scratch: Record, store: Store, state: int, earlier: int, delay: int) -> int:
    """Return a stored class that stands for the one in `loose.after`. If none does, store that.

    A match moves to the front of its list, since the next class is likely to match it too.
    """
    loose, classes, listed = scratch.loose, store.classes, store.states[state]
    facts = facts_of(loose.after, loose.after.frozen)
    newer, index = NONE, listed.newest
    loose.scanned += SCANS_PER_NODE // USES_A_NODE
    while index != NONE:
        if implies(facts, read_parent_sets(classes[index].facts)) and classes[index].delay <= delay:
            break
        newer, index = index, classes[index].older
        loose.scanned += 1
    scratch.nodes += loose.scanned // SCANS_PER_NODE
    loose.scanned %= SCANS_PER_NODE

    if index == NONE:
        scratch.nodes += 1
        index = loose.last_class = loose.last_class + 1
        added, sets = classes[index], read_parent_sets(loose.after.parent_sets)
        write_parent_sets(added.parent_sets, forget(sets, ~loose.after.frozen))
        write_parent_sets(added.facts, no_facts())
        added.state, added.earlier, added.step = state, earlier, loose.before.step
        added.depth = min(classes[earlier].depth + 1, _MOST_DEPTH) if earlier != NONE else 0
        added.delay, added.uses, added.due = delay, NONE, 0
        _enqueue(scratch, store, index, NEW)
    elif newer == NONE:
        return int(index)
    else:
        classes[newer].older = classes[index].older
    classes[index].older, listed.newest = listed.newest, index
    return int(index)


@inlined
def _take_step(scratch: Record, store: Store, user: int, step: int, delay: int) -> None:
    """Add to the blame of `loose.before` the facts that keep one step from being a way out."""
    start, loose = scratch.start, scratch.loose
    before, after = loose.before, loose.after
    lodged = store.states[store.classes[user].state].lodged
    state, lodged = after_step(start, read_state(before), lodged, step)
    reached = state_index(scratch, store, state, lodged)
    if has(before.covered, step & CARD):
        cause = why_covered(before, step & CARD)
        is_blamed = implies(read_parent_sets(before.blame), cause)
        if not is_blamed and not is_shown_lost(scratch, store, reached):
            add_facts(before.blame, cause)
    elif store.states[reached].verdict != LOST:
        before.step = step
        first_seating(start, before, after, state)
        while may_go_on(scratch, store):
            used = store.classes[_class_for(scratch, store, reached, user, delay)]
            loose.last_use += 1
            use = store.uses[loose.last_use]
            use.user, use.older = pack(user, step & CARD, CARD_BITS), used.uses
            used.uses = loose.last_use
            if not next_seating(start, before, after, read_parent_sets(used.facts)):
                break


def _expand(scratch: Record, store: Store, index: int, due: int) -> None:
    """Try the steps that are due. If the class gains facts by that, queue its users."""
    start, loose, expanded = scratch.start, scratch.loose, store.classes[index]
    before, lodged = loose.before, store.states[expanded.state].lodged
    read_class(store, index, before)
    delay = expanded.delay
    is_delayed = loose.aim > 0 and _progress(start, before, lodged) == loose.progress
    if is_delayed and delay == loose.aim:
        return
    delay += is_delayed or loose.aim == FEWEST_STEPS

    step = next_step(start, read_state(before), lodged, due, NO_STEP)
    while step != NO_STEP and may_go_on(scratch, store):
        _take_step(scratch, store, index, step, delay)
        step = next_step(start, read_state(before), lodged, due, step)

    facts = close_downward(start, before, read_parent_sets(before.blame))
    if facts != read_parent_sets(expanded.facts):
        write_parent_sets(expanded.facts, facts)
        while expanded.uses != NONE:
            user, card = unpack(store.uses[expanded.uses].user, CARD_BITS)
            _enqueue(scratch, store, user, bit(card))
            expanded.uses = store.uses[expanded.uses].older


def _has_line(room: Workspace, store: Store, index: int, is_new: bool) -> bool:
    """Return whether a win is found by way of a class. If so, the frames hold its line.

    Only the one-way part of a line can be shortened, so that part starts as early as it can.
    """
    taken, loose = store.classes[index], room.scratch.loose
    is_over = not free(read_state(store.states[taken.state]))
    if is_over or (loose.aim == FEWEST_STEPS and is_new):
        for depth in range(taken.delay, min(taken.depth, DEEPEST) + 1):
            if room.scratch.start.granted or is_soon_won(room, store, index, depth):
                return True
    if is_over:  # a win that is too long to spell must not pass for a loss
        room.scratch.nodes += loose.budget
    return False


def search_loosely(room: Workspace, granted: int, aim: int, budget: int) -> int:
    """Decide the real game or a window. After WON in the real game, the frames hold a line."""
    scratch = room.scratch
    start, loose = scratch.start, scratch.loose
    state, seats = load(start, granted)
    loose.aim, loose.budget, loose.stop_at = aim, budget, scratch.nodes + budget
    loose.last_lodged = DECK  # as no class has
    scratch.counters.scanned = scratch.counters.noise = 0
    store = empty_store(loose, room.slots[SLOTS_FOR_FINISHING:], room.nogoods, seats)
    state, lodged = settled(start, state, 0)
    start_class(start, loose.after, state, seats)
    loose.progress = _progress(start, loose.after, lodged)
    _class_for(scratch, store, state_index(scratch, store, state, lodged), NONE, 0)

    while may_go_on(scratch, store):
        if not loose.queued:
            return DEAD
        _, index = unpack(pop(store.queue, loose.queued), _INDEX_BITS)
        loose.queued -= 1
        due, store.classes[index].due = store.classes[index].due, 0
        if is_shown_lost(scratch, store, store.classes[index].state):
            continue
        write_parent_sets(loose.before.blame, read_parent_sets(store.classes[index].facts))
        if _has_line(room, store, index, due == NEW) and scratch.nodes <= scratch.node_limit:
            return WON
        _expand(scratch, store, index, due)
    return OUT_OF_NODES
