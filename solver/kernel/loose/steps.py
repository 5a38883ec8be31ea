"""List the steps of the loose game, and take those that lose nothing."""

from ....native.primitives import Record, count, highest, inlined, lowest
from ..bits import CLUBS, DECK, KINGS, bit, lowered
from ..cards import SUITS
from ..game.loose_steps import take_any
from ..game.relaxed import LIFT, empty_columns, ranks_with_hole, safe_ranks
from ..game.state import State, free, read_state, wanted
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


@inlined
def open_steps(start: Record, frame: Record, lodged: int) -> tuple[int, int, int]:
    """Return the cards that can be played, lifted and lodged from a frame's class."""
    state = read_state(frame)
    with_hole = ranks_with_hole(start, state)
    usable = free(state) & with_hole & ~frame.covered
    returning = _worth_taking_back(start, state.home) if start.rules & TAKE_BACK else 0
    has_room = empty_columns(start, state) > count(lodged & ~start.last_cards)
    filling = fillers(start.rules) if has_room else 0

    liftable = start.liftable | DECK & ~KINGS if fillers(start.rules) else start.liftable
    with_target = lowered(with_hole) | filling & KINGS
    alone = lodged | state.anchors & start.last_cards
    return (
        usable & wanted(state.home),
        (usable & state.anchors & liftable | returning) & with_target,
        (usable & ~alone | returning) & filling & ~KINGS,
    )
