"""Search the real game depth first, over classes, and learn a nogood from each dead one."""

from ....native.primitives import Record, inlined
from ..bits import has
from ..game.relaxed import CARD, advance, after_safe_steps
from ..game.state import Seats, State, free, read_state
from ..game.walk import next_choice
from .blame import close_downward, facts_of, next_seating, why_covered
from .classes import first_seating, start_class
from .facts import add_facts, no_facts
from .memo import find, learn, recall, spend_node
from .oracle import ask_oracle
from .order import list_choices, list_other_choices, list_sole_choice
from .parent_sets import read_parent_sets, write_parent_sets
from .workspace import DEAD, OUT_OF_NODES, WON, Workspace


@inlined
def _try_next_step(work: Workspace, frame: Record, successor: Record) -> int:
    """Find a step that is open and that the oracle allows. WON means `successor` is ready."""
    start = work.scratch.start
    while frame.choices_left or list_other_choices(start, frame):
        step = next_choice(frame)
        state = advance(start, read_state(frame), step)
        outcome = ask_oracle(work, state)
        if outcome == OUT_OF_NODES:
            return outcome
        if outcome == DEAD:
            continue
        if has(frame.covered, step & CARD):
            add_facts(frame.blame, why_covered(frame, step & CARD))
            continue
        frame.step = step
        first_seating(start, frame, successor, state)
        return WON
    return DEAD


def search(work: Workspace, state: State, seats: Seats) -> int:
    """Decide a position. After WON, the frames hold the line, up to one with no card left."""
    start = work.scratch.start
    start_class(start, work.scratch.frames[0], after_safe_steps(start, state), seats)
    return search_class(work, 0)


def search_class(work: Workspace, first: int) -> int:
    """Decide the class in one of the frames. The frames before it are left alone."""
    start, counters, frames = work.scratch.start, work.scratch.counters, work.scratch.frames
    outcome = ask_oracle(work, read_state(frames[first]))
    if outcome != WON:
        return outcome
    depth, arriving = first, True
    reason = no_facts()  # when we are not arriving: why the class one deeper failed
    while depth >= first:
        if counters.nodes > counters.stop_at:
            return OUT_OF_NODES
        frame, successor = frames[depth], frames[depth + 1]

        # 1. In a new class: stop if it is won, go back if a nogood rules it out.
        if arriving:
            if not free(read_state(frame)):
                return WON
            slot = work.slots[find(work.slots, frame.key)]
            is_lost, reason = recall(counters, slot, work.nogoods, facts_of(frame, frame.frozen))
            if is_lost:
                depth, arriving = depth - 1, False
                continue
            if not spend_node(counters):
                return OUT_OF_NODES
            write_parent_sets(frame.blame, no_facts())
            if counters.noise:
                list_choices(start, read_state(frame), frame, counters.noise, counters.seed)
            else:
                list_sole_choice(frame, slot.step)

        # 2. Back from a failure: take the same step with the cards seated another way.
        elif next_seating(start, frame, successor, reason):
            depth, arriving = depth + 1, True
            continue

        # 3. Take another step.
        outcome = _try_next_step(work, frame, successor)
        if outcome == OUT_OF_NODES:
            return outcome
        if outcome == WON:
            depth, arriving = depth + 1, True
            continue

        # 4. None is left: learn why, and go back.
        reason = close_downward(start, frame, read_parent_sets(frame.blame))
        reason = learn(counters, work.slots[find(work.slots, frame.key)], work.nogoods, reason)
        depth, arriving = depth - 1, False
    return DEAD
