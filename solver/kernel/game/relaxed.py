"""The moves of the relaxed game, in which only the count of holes at each rank matters.

A *step* is a move that cannot be undone: a card, to play it, or `card | LIFT`, to lift it.
"""

from ....native.primitives import Record, inlined, lowest
from ..bits import bit, has, ranks_present, tally
from .state import State, free, wanted

LIFT = 64
CARD = 63
NO_STEP = -1
MAX_STEPS = 104  # each card is lifted at most once, and played once


@inlined
def children(start: Record, state: State) -> int:
    """The floating cards that take up a parent. One that rests on a granted rank does not."""
    return int(state.floating & ~(start.granted >> 4))


@inlined
def holes(start: Record, state: State) -> int:
    """The tally of exposed cards."""
    return tally(free(state)) - tally(children(start, state) << 4)


@inlined
def ranks_with_hole(start: Record, state: State) -> int:
    return int(ranks_present(holes(start, state)) | start.granted)


@inlined
def open_plays(state: State, with_hole: int) -> int:
    return free(state) & wanted(state.home) & with_hole


@inlined
def open_lifts(start: Record, state: State, with_hole: int) -> int:
    return int(state.anchors & start.liftable & with_hole & with_hole >> 4)


@inlined
def take(start: Record, state: State, step: int) -> State:
    key, anchors, floating, home = state
    card = step & CARD
    assert has(anchors | floating, card), "only a free card can move"
    if has(anchors, card):
        key += start.key_step[card]
        anchors ^= bit(card) | start.next_anchor[card]
        floating |= start.run_under[card] | bit(card)
    if not step & LIFT:
        key += bit(4 * (card & 3))
        floating ^= bit(card)
        home |= bit(card)
    return State(key, anchors, floating, home)


@inlined
def safe_ranks(home: int) -> int:
    """The cards that no other will need as a parent: all four two ranks below them are home."""
    return bit((lowest(~home) & ~3) + 8) - 1


@inlined
def safe_step(start: Record, state: State) -> int:
    """A step that loses nothing, if there is one. The lowest safe play has no child."""
    plays = free(state) & wanted(state.home) & (safe_ranks(state.home) | start.granted)
    if plays:
        return lowest(plays)
    if start.granted:
        lifts = open_lifts(start, state, ranks_with_hole(start, state)) & start.granted >> 4
        if lifts:
            return lowest(lifts) | LIFT
    return NO_STEP


@inlined
def after_safe_steps(start: Record, state: State) -> State:
    while True:
        step = safe_step(start, state)
        if step == NO_STEP:
            return state
        state = take(start, state, step)


@inlined
def advance(start: Record, state: State, step: int) -> State:
    """Take a step, and every safe step after it. Only such states are searched or stored."""
    return after_safe_steps(start, take(start, state, step))
