"""List the steps of the loose game, and take those that lose nothing."""

from ....native.primitives import Record, count, highest, lowest
from ..bits import CLUBS, DECK, KINGS, bit, lowered
from ..cards import DECK_SIZE, SUITS
from ..game.loose_steps import LODGE, take_any
from ..game.relaxed import LIFT, NO_STEP, empty_columns, ranks_with_hole, safe_ranks
from ..game.state import State, free, wanted
from ..rules import TAKE_BACK, fillers


def _idle_cards(start: Record) -> int:
    """Return the granted cards that may go home at once, since they hold up no take-back.

    Either no lower card could need to come back, or they can come back with it at no cost.
    """
    below_the_window = bit(lowest(~start.granted)) - 1
    return int(start.granted & ~KINGS & (below_the_window | lowered(start.granted)))


def settled(start: Record, state: State, lodged: int) -> tuple[State, int]:
    """Make each safe play, and in a window each step that uses nothing up."""
    while True:
        plays = free(state) & wanted(state.home) & (safe_ranks(state.home) | _idle_cards(start))
        lifts = state.anchors & lowered(start.granted) & ranks_with_hole(start, state)
        if not plays and not lifts:
            return state, lodged
        step = lowest(plays) if plays else lowest(lifts) | LIFT
        state, lodged = take_any(start, state, lodged, step)


def _worth_taking_back(start: Record, home: int) -> int:
    tops = 0
    for suit in range(SUITS):
        foundation = home & ~_idle_cards(start) & CLUBS << suit
        if foundation:
            tops |= bit(highest(foundation))
    return tops & ~safe_ranks(home)


def after_step(start: Record, state: State, lodged: int, step: int) -> tuple[State, int]:
    """Return the state and the lodged cards after a step, and the safe steps that follow it."""
    state, lodged = take_any(start, state, lodged, step)
    return settled(start, state, lodged)


def next_step(start: Record, state: State, lodged: int, movers: int, last: int) -> int:
    """Return the step of these cards that comes after `last` in the relaxed game, or NO_STEP."""
    with_hole = ranks_with_hole(start, state)
    usable = free(state) & with_hole
    returning = _worth_taking_back(start, state.home) if start.rules & TAKE_BACK else 0
    has_room = empty_columns(start, state) > count(lodged & ~start.last_cards)
    filling = fillers(start.rules) if has_room else 0

    liftable = start.liftable | DECK & ~KINGS if fillers(start.rules) else start.liftable
    with_target = lowered(with_hole) | filling & KINGS
    alone = lodged | state.anchors & start.last_cards
    plays = usable & wanted(state.home)
    lifts = (usable & state.anchors & liftable | returning) & with_target
    lodgings = (usable & ~alone | returning) & filling & ~KINGS
    for kind, cards in ((0, plays), (LIFT, lifts), (LODGE, lodgings)):
        passed = bit(min(max(last + 1 - kind, 0), DECK_SIZE)) - 1  # cards whose steps came before
        left = cards & movers & ~passed
        if left:
            return kind + lowest(left)
    return NO_STEP
