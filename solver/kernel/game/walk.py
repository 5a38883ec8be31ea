"""Walk the relaxed game depth first. Each frame holds a state and its untried steps."""

from ....native.primitives import Array, Record, inlined
from ..bits import pop_lowest, unpack
from ..cards import CARD_BITS, SUITS
from .relaxed import LIFT, advance, open_lifts, open_plays, ranks_with_hole
from .state import State, read_state, write_state
from .text import COLUMNS

MAX_CHOICES = COLUMNS + SUITS  # lifts and plays
STEP_BITS = CARD_BITS + 1  # a choice is a cost packed with a step, so the cheapest is the least


@inlined
def list_steps(start: Record, state: State, barred: int, frame: Record) -> None:
    """Fill a frame with a state and its open steps, at no cost, but for those of `barred` cards."""
    write_state(frame, state)
    with_hole = ranks_with_hole(start, state)
    listed = 0
    for kind in (0, LIFT):
        cards = open_lifts(start, state, with_hole) if kind else open_plays(state, with_hole)
        cards &= ~barred
        while cards:
            card, cards = pop_lowest(cards)
            frame.choices[listed] = card | kind
            listed += 1
    frame.choices_left = listed


@inlined
def next_choice(frame: Record) -> int:
    """Remove and return a frame's cheapest step. Most frames never ask for a second."""
    frame.choices_left -= 1
    best = frame.choices[frame.choices_left]
    for index in range(frame.choices_left):
        other = frame.choices[index]
        frame.choices[index] = max(best, other)
        best = min(best, other)
    return unpack(best, STEP_BITS)[1]


@inlined
def backtrack(frames: Array, depth: int) -> int:
    """Return the depth of the deepest frame that has a step left, or -1."""
    while depth >= 0 and not frames[depth].choices_left:
        depth -= 1
    return depth


def next_state(start: Record, frame: Record) -> State:
    frame.step = next_choice(frame)
    return advance(start, read_state(frame), frame.step)
