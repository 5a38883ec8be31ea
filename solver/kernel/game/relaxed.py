"""The moves of the relaxed game, in which only the count of holes at each rank matters.

A *step* is a move that cannot be undone: a card, to play it, or `card | LIFT`, to lift it.
"""

from ..bits import bit, has, lowest, ranks_counted, tally
from ..jit import Record, inlined
from .board import State, free, wanted

LIFT = 64
CARD = 63
NO_STEP = -1
MAX_CHOICES = 17  # 13 lifts and 4 plays
MAX_STEPS = 104  # each card is lifted at most once, and played once


@inlined
def children(board: Record, state: State) -> int:
    """The floating cards that take up a parent. One that rests on a granted rank does not."""
    return int(state.floating & ~(board.granted >> 4))


@inlined
def holes(board: Record, state: State) -> int:
    """The tally of exposed cards."""
    return tally(free(state)) - tally(children(board, state) << 4)


@inlined
def ranks_with_hole(board: Record, state: State) -> int:
    return int(ranks_counted(holes(board, state)) | board.granted)


@inlined
def open_plays(state: State, with_hole: int) -> int:
    return free(state) & wanted(state.home) & with_hole


@inlined
def open_lifts(board: Record, state: State, with_hole: int) -> int:
    return int(state.anchors & board.liftable & with_hole & with_hole >> 4)


@inlined
def take(board: Record, state: State, step: int) -> State:
    key, anchors, floating, home = state
    card = step & CARD
    if has(anchors, card):
        key += board.key_step[card]
        anchors ^= bit(card) | board.next_anchor[card]
        floating |= board.run_under[card] | bit(card)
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
def safe_step(board: Record, state: State) -> int:
    """A step that loses nothing, if there is one. The lowest safe play has no child."""
    plays = free(state) & wanted(state.home) & (safe_ranks(state.home) | board.granted)
    if plays:
        return lowest(plays)
    if board.granted:
        lifts = open_lifts(board, state, ranks_with_hole(board, state)) & board.granted >> 4
        if lifts:
            return lowest(lifts) | LIFT
    return NO_STEP


@inlined
def after_safe_steps(board: Record, state: State) -> State:
    while True:
        step = safe_step(board, state)
        if step == NO_STEP:
            return state
        state = take(board, state, step)


@inlined
def advance(board: Record, state: State, step: int) -> State:
    """Take a step, and every safe step after it. Only such states are searched or stored."""
    return after_safe_steps(board, take(board, state, step))
