"""Spell a line of classes out as single moves.

In a *steady* spelling, what is done next depends only on the tableau and on the line of classes.
Hints rest on that: asked afresh after each hop, the speller carries on where it was.
"""

from ....native.primitives import Record, count, highest, inlined, lowest
from ..bits import INFINITY, bit, bit_if, has, lowered, of_rank, pop_lowest, rank_above
from ..cards import KING, SUITS, rank_of
from ..game.line import append
from ..game.loose_steps import LODGE, is_loose_step, take_any
from ..game.relaxed import CARD, LIFT, NO_STEP, safe_step
from ..game.state import Seats, free, parent_of, seated
from ..game.tableau import Tableau, after_move, card_under, child_on, exposed
from ..game.text import EMPTY_COLUMN, FOUNDATION, NO_CARD
from ..rules import are_loose
from .order import seat_cost
from .parent_sets import parent_set_of, read_parent_sets


def _move(scratch: Record, tableau: Tableau, card: int, onto: int) -> Tableau:
    append(scratch.line, card, card_under(scratch.start, tableau, card), onto)
    return after_move(scratch.start, tableau, card, onto)


def hole_for(start: Record, tableau: Tableau, card: int) -> int:
    """Return the best exposed parent for a card, or an empty column for a King."""
    if rank_of(card) == KING:
        return EMPTY_COLUMN
    best, least = 0, INFINITY
    holes = exposed(tableau) & rank_above(card)
    assert holes, "the card must have somewhere to go, so it cannot be frozen"
    while holes:
        hole, holes = pop_lowest(holes)
        cost = seat_cost(start, tableau.state, bit(card), hole)
        if cost < least:
            best, least = hole, cost
    return best


def expose(scratch: Record, tableau: Tableau, card: int) -> Tableau:
    """Hop away the cards on one, from the top down. None of them may be frozen."""
    while child_on(tableau, card) != NO_CARD:
        top = card
        while child_on(tableau, top) != NO_CARD:
            top = child_on(tableau, top)
        tableau = _move(scratch, tableau, top, hole_for(scratch.start, tableau, top))
    return tableau


@inlined
def _last_parent_set(scratch: Record, depth: int, child: int) -> int:
    """Return a frozen child's parent set at its narrowest: just before it thaws."""
    while has(scratch.frames[depth + 1].frozen, child):
        depth += 1
    return parent_set_of(read_parent_sets(scratch.frames[depth].parent_sets), child)


@inlined
def _plan_seats(
    scratch: Record, depth: int, tableau: Tableau, freezing: int, steady: bool
) -> Seats:
    """Choose for each freezing card a parent that suits all later thaws.

    Two last parent sets are apart, or one holds the other, and none has more cards than parents. So
    every card finds a seat if the narrowest parent sets choose first.
    """
    seats, taken, width = tableau.seats, 0, 0
    while freezing and width < SUITS:
        width += 1
        # Cards that can stay put go first. A steady plan may not depend on where they are.
        for staying in (True, False):
            waiting = 0 if staying and steady else freezing
            while waiting:
                child, waiting = pop_lowest(waiting)
                parent_set = _last_parent_set(scratch, depth, child)
                left = parent_set & ~taken
                if staying:
                    floats = has(tableau.state.floating, child)
                    left &= bit_if(parent_of(tableau.seats, child), floats)
                if left and count(parent_set) == width:
                    seats = seated(seats, child, lowest(left))
                    taken |= bit(lowest(left))
                    freezing ^= bit(child)
    assert not freezing, "every card finds a seat"
    return seats


@inlined
def _make_way(scratch: Record, depth: int, tableau: Tableau, steady: bool) -> tuple[Tableau, int]:
    """Spell the hops before a step, and return the tableau and where the step's card then goes.

    They go from the Kings down, since a hop disturbs only the ranks below it.
    """
    before, after = scratch.frames[depth], scratch.frames[depth + 1]
    card = before.step & CARD
    freezing = after.frozen & (before.floating & ~before.frozen | bit(card))
    seats = _plan_seats(scratch, depth + 1, tableau, freezing, steady)
    with_work = freezing | lowered(bit(card))
    while with_work:
        rank = rank_of(highest(with_work))
        with_work &= ~of_rank(rank)
        to_seat = freezing & ~bit(card) & of_rank(rank)
        while to_seat:
            child, to_seat = pop_lowest(to_seat)
            parent = parent_of(seats, child)
            if parent_of(tableau.seats, child) != parent:
                tableau = expose(scratch, expose(scratch, tableau, parent), child)
                tableau = _move(scratch, tableau, child, parent)
        if rank == rank_of(card) and has(freezing, card):
            tableau = expose(scratch, tableau, parent_of(seats, card))
        if rank == rank_of(card) - 1:
            tableau = expose(scratch, tableau, card)
    if before.step & LODGE:
        return tableau, EMPTY_COLUMN
    if not before.step & LIFT:
        return tableau, FOUNDATION
    if has(freezing, card):
        return tableau, parent_of(seats, card)
    return tableau, hole_for(scratch.start, tableau, card)


def _move_loosely(
    scratch: Record, tableau: Tableau, lodged: int, step: int, onto: int
) -> tuple[Tableau, int]:
    start, card = scratch.start, step & CARD
    source = EMPTY_COLUMN if has(lodged, card) else card_under(start, tableau, card)
    append(scratch.line, card, FOUNDATION if has(tableau.state.home, card) else source, onto)
    state, lodged = take_any(start, tableau.state, lodged, step)
    return Tableau(state, seated(tableau.seats, card, onto)), lodged


def spell(scratch: Record, tableau: Tableau, steady: bool) -> None:
    """Turn the frames of a won search into `scratch.line`."""
    start, scratch.line.length = scratch.start, 0
    depth = lodged = 0
    is_loose = are_loose(start.rules)
    while free(tableau.state):
        step, onto = safe_step(start, tableau.state), FOUNDATION
        if step == NO_STEP:
            step = scratch.frames[depth].step
            tableau, onto = _make_way(scratch, depth, tableau, steady)
            depth += 1
        if is_loose and is_loose_step(tableau.state, lodged, step):
            tableau, lodged = _move_loosely(scratch, tableau, lodged, step, onto)
        else:
            tableau = _move(scratch, tableau, step & CARD, onto)
