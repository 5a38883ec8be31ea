"""Find the class of positions that hops join: which cards are frozen, and on which parent sets."""

from ....native.primitives import Record, count, inlined, lowest
from ..bits import INFINITY, bit, has, lowered, pop_lowest, rank_above, same_rank
from ..cards import club_of
from ..game.relaxed import CARD, LIFT, children, ranks_with_hole
from ..game.state import Seats, State, free, read_state, write_state
from .facts import no_facts
from .order import seat_cost
from .parent_sets import (
    ParentSets,
    parent_set_of,
    read_parent_sets,
    sets_of_one,
    sharing,
    with_parent_set,
    write_parent_sets,
)


def _choose_parent_set(start: Record, state: State, seating: Record) -> bool:
    """Give a seating the cheapest parent set that it has not tried, if one is left."""
    club = club_of(lowest(seating.offered))
    least, seating.parent_set = INFINITY, 0
    parent_set = seating.offered
    while parent_set:
        suits = parent_set >> club
        if count(parent_set) == count(seating.children) and not has(seating.tried, suits):
            cost, parents = 0, parent_set
            while parents:
                parent, parents = pop_lowest(parents)
                cost += seat_cost(start, state, seating.children, parent)
            if cost < least:
                least, seating.parent_set = cost, parent_set
        parent_set = (parent_set - 1) & seating.offered  # the next subset
    seating.tried |= bit(seating.parent_set >> club)
    return bool(seating.parent_set)


@inlined
def _seating_at(start: Record, frame: Record, index: int, group: int, offered: int) -> Record:
    """Return the frame's seating with this index. A new one is given its best parent set."""
    seating = frame.seatings[index]
    assert index == frame.seating_count or seating.children == group, "seatings recur in order"
    if index == frame.seating_count:
        frame.seating_count += 1
        seating.children, seating.offered, seating.tried = group, offered, 0
        write_parent_sets(seating.conflict, no_facts())
        _choose_parent_set(start, read_state(frame), seating)
    return seating


@inlined
def _group_of(
    child: int, freezing: int, earlier: ParentSets, loose: int, vacant: int
) -> tuple[int, int]:
    """Return the cards that freeze together with a child, and the parents on offer to them."""
    if has(loose, child):
        return freezing & loose & same_rank(child), vacant & rank_above(child)
    offered = parent_set_of(earlier, child)
    return freezing & ~loose & sharing(earlier, lowest(offered)), offered


def _freeze(start: Record, frame: Record, earlier: ParentSets, loose: int, vacant: int) -> None:
    """Find a frame's frozen cards, from the Aces up, and settle their parent sets.

    A `loose` card could hop to any `vacant` parent first. Any other keeps its `earlier` set.

    Which cards freeze at a rank depends on the sets chosen below it, and on nothing above. So
    the seatings already in the frame come up again in the same order, for the same cards, and
    their choices stand. For that, a caller may change only the last one, after dropping the rest.
    """
    state = read_state(frame)
    floating = children(start, state)
    parent_sets, next_seating = earlier, 0
    frame.frozen = frame.covered = 0

    # 1. A child is frozen if its parent's rank has no hole.
    freezing = floating & ~lowered(ranks_with_hole(start, state))
    while freezing:
        child = lowest(freezing)
        group, parent_set = _group_of(child, freezing, earlier, loose, vacant)

        # 2. Its parent set is a choice if it was loose, or if others of its parent set have thawed.
        if has(loose, child) or count(group) < count(parent_set):
            parent_set = _seating_at(start, frame, next_seating, group, parent_set).parent_set
            parent_sets = with_parent_set(parent_sets, group, parent_set)
            next_seating += 1

        # 3. A floating card that it covers is frozen in turn.
        frame.frozen |= group
        frame.covered |= parent_set
        freezing = freezing & ~group | floating & parent_set
    write_parent_sets(frame.parent_sets, parent_sets)


@inlined
def start_class(start: Record, frame: Record, state: State, seats: Seats) -> None:
    """Make a frame the class of a position whose every seat is known."""
    write_state(frame, state)
    frame.seating_count = 0
    _freeze(start, frame, sets_of_one(seats), 0, 0)


@inlined
def _freeze_after_step(start: Record, before: Record, after: Record) -> None:
    # Before a step, mobile cards can hop to any parent but a covered one or the moving card.
    moved = bit(before.step & CARD)
    loose = before.floating & ~before.frozen | (moved if before.step & LIFT else 0)
    vacant = free(read_state(before)) & ~before.covered & ~moved
    _freeze(start, after, read_parent_sets(before.parent_sets), loose, vacant)


@inlined
def first_seating(start: Record, before: Record, after: Record, state: State) -> None:
    """Make `after` the most promising class that `before.step` leads to."""
    write_state(after, state)
    after.seating_count = 0
    _freeze_after_step(start, before, after)


@inlined
def reseat(start: Record, before: Record, after: Record) -> bool:
    """Give the last seating of `after` another parent set, if it has one left."""
    if not _choose_parent_set(start, read_state(after), after.seatings[after.seating_count - 1]):
        return False
    _freeze_after_step(start, before, after)
    return True
