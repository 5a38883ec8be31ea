"""Work out which facts about frozen cards a dead class really depends on."""

from ....native.primitives import Record, highest, inlined, lowest
from ..bits import bit, lowered, same_rank
from ..game.relaxed import ranks_with_hole
from ..game.state import free, read_state
from .classes import reseat
from .facts import Facts, add_facts, common, forget, named, not_on, union, without
from .parent_sets import read_parent_sets, sharing


def facts_of(frame: Record, children: int) -> Facts:
    """Return all that a class says about some of its frozen cards."""
    return without(not_on(children, free(read_state(frame))), read_parent_sets(frame.parent_sets))


def why_covered(frame: Record, card: int) -> Facts:
    return facts_of(frame, frame.frozen & sharing(read_parent_sets(frame.parent_sets), card))


@inlined
def _why_offered(before: Record, seating: Record) -> Facts:
    """Return the facts that confined a seating to the parents that it was offered."""
    if seating.children & before.frozen:
        return facts_of(before, seating.children)
    siblings = same_rank(lowest(seating.children)) & before.frozen
    return not_on(siblings, free(read_state(before)) & ~before.covered)


def next_seating(start: Record, before: Record, after: Record, reason: Facts) -> bool:
    """Move `after` on to parent sets that may escape the reason why it failed.

    Seatings that the reason does not name are jumped over. When none is left, the blame goes
    to `before`, and the answer is False.
    """
    while after.seating_count:
        seating = after.seatings[after.seating_count - 1]
        if named(reason) & seating.children:
            add_facts(seating.conflict, forget(reason, seating.children))
            if reseat(start, before, after):
                return True
            reason = union(read_parent_sets(seating.conflict), _why_offered(before, seating))
        after.seating_count -= 1
    # Cards that the step uncovered lie alike in every position, and no card lay on them before.
    possible = not_on(before.frozen, free(read_state(before)))
    add_facts(before.blame, common(reason, possible))
    return False


@inlined
def close_downward(start: Record, frame: Record, blame: Facts) -> Facts:
    """Add the facts that keep the blamed cards frozen, as far as a rank with no hole."""
    with_hole = ranks_with_hole(start, read_state(frame))
    pending = with_hole & lowered(with_hole)
    while pending & named(blame):
        card = highest(pending & named(blame))
        blame = union(blame, why_covered(frame, card))
        pending ^= bit(card)
    return blame
