"""Walking the relaxed game depth first. Each frame holds a state and its untried steps."""

from ....native.primitives import Array, Record, inlined, lowest
from ..bits import bit
from .relaxed import LIFT, advance, open_lifts, open_plays, ranks_with_hole
from .state import State, read_state, write_state

MAX_CHOICES = 17  # 13 lifts and 4 plays
STEP_BITS = 7

# Each choice is `cost << STEP_BITS | step`, and the cheapest is taken first.
CHOICE_FIELDS = [("choices", "i8", MAX_CHOICES), ("choices_left", "i8")]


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
            frame.choices[listed] = lowest(cards) | kind
            listed += 1
            cards &= cards - 1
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
    return int(best & bit(STEP_BITS) - 1)


@inlined
def backtrack(frames: Array, depth: int) -> int:
    """The deepest frame that has a step left, or -1."""
    while depth >= 0 and not frames[depth].choices_left:
        depth -= 1
    return depth


@inlined
def next_state(start: Record, frame: Record) -> State:
    frame.step = next_choice(frame)
    return advance(start, read_state(frame), frame.step)
