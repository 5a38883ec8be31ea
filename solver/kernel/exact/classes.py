"""Classes of positions joined by hops: which cards are frozen, and on which pools of parents."""

from ....native.primitives import Record, count, inlined, lowest
from ..bits import bit, has, same_rank
from ..game.relaxed import CARD, LIFT, children, ranks_with_hole
from ..game.state import Seats, State, free, read_state, write_state
from .facts import no_facts
from .order import seat_cost
from .pools import Pools, pool_of, pooled, pools_of_one, read_pools, sharing, write_pools


def _choose_pool(start: Record, state: State, seating: Record) -> bool:
    """Give a seating the cheapest pool that it has not tried, if one is left."""
    club = lowest(seating.offered) & ~3
    least, seating.pool = 1 << 20, 0
    pool = seating.offered
    while pool:
        if count(pool) == count(seating.children) and not has(seating.tried, pool >> club):
            cost, parents = 0, pool
            while parents:
                cost += seat_cost(start, state, seating.children, lowest(parents))
                parents &= parents - 1
            if cost < least:
                least, seating.pool = cost, pool
        pool = (pool - 1) & seating.offered  # the next subset
    seating.tried |= bit(seating.pool >> club)
    return bool(seating.pool)


@inlined
def _seating_at(start: Record, frame: Record, index: int, group: int, offered: int) -> Record:
    """The frame's seating with this index. If it has none yet, one is made, with its best pool."""
    seating = frame.seatings[index]
    assert index == frame.seating_count or seating.children == group, "seatings recur in order"
    if index == frame.seating_count:
        frame.seating_count += 1
        seating.children, seating.offered, seating.tried = group, offered, 0
        write_pools(seating.conflict, no_facts())
        _choose_pool(start, read_state(frame), seating)
    return seating


@inlined
def _group_of(
    child: int, freezing: int, earlier: Pools, loose: int, vacant: int
) -> tuple[int, int]:
    """The cards that freeze together with a child, and the parents on offer to them."""
    if has(loose, child):
        return freezing & loose & same_rank(child), vacant & same_rank(child + 4)
    offered = pool_of(earlier, child)
    return freezing & ~loose & sharing(earlier, lowest(offered)), offered


def _freeze(start: Record, frame: Record, earlier: Pools, loose: int, vacant: int) -> None:
    """Find a frame's frozen cards, from the Aces up, and settle their pools.

    A `loose` card could hop to any `vacant` parent first. Any other is in its `earlier` pool.

    Which cards freeze at a rank depends on the pools chosen below it, and on nothing above. So
    the seatings already in the frame come up again in the same order, for the same cards, and
    their choices stand. For that, a caller may change only the last one, after dropping the rest.
    """
    state = read_state(frame)
    floating = children(start, state)
    pools, next_seating = earlier, 0
    frame.frozen = frame.covered = 0

    # 1. A child is frozen if its parent's rank has no hole.
    freezing = floating & ~(ranks_with_hole(start, state) >> 4)
    while freezing:
        child = lowest(freezing)
        group, pool = _group_of(child, freezing, earlier, loose, vacant)

        # 2. Its pool is a choice if it was loose, or if others of its pool have thawed.
        if has(loose, child) or count(group) < count(pool):
            pool = _seating_at(start, frame, next_seating, group, pool).pool
            pools = pooled(pools, group, pool)
            next_seating += 1

        # 3. A floating card that it covers is frozen in turn.
        frame.frozen |= group
        frame.covered |= pool
        freezing = freezing & ~group | floating & pool
    write_pools(frame.pools, pools)


@inlined
def start_class(start: Record, frame: Record, state: State, seats: Seats) -> None:
    """Make a frame the class of a position whose every seat is known."""
    write_state(frame, state)
    frame.seating_count = 0
    _freeze(start, frame, pools_of_one(seats), 0, 0)


@inlined
def _freeze_after_step(start: Record, before: Record, after: Record) -> None:
    """Before a step, mobile cards can hop to any parent but a covered one or the moving card."""
    moved = bit(before.step & CARD)
    loose = before.floating & ~before.frozen | (moved if before.step & LIFT else 0)
    vacant = free(read_state(before)) & ~before.covered & ~moved
    _freeze(start, after, read_pools(before.pools), loose, vacant)


@inlined
def first_seating(start: Record, before: Record, after: Record, state: State) -> None:
    """Make `after` the most promising class that `before.step` leads to."""
    write_state(after, state)
    after.seating_count = 0
    _freeze_after_step(start, before, after)


@inlined
def reseat(start: Record, before: Record, after: Record) -> bool:
    """Give the last seating of `after` another pool, if it has one left."""
    if not _choose_pool(start, read_state(after), after.seatings[after.seating_count - 1]):
        return False
    _freeze_after_step(start, before, after)
    return True
