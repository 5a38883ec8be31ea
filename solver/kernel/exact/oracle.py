"""Search the relaxed game depth first. Lost there means lost."""

from ..game.state import State, free
from ..game.walk import backtrack, next_state
from .memo import LOST, NO_NOGOOD, find, remember, spend_node
from .order import list_choices
from .workspace import DEAD, OUT_OF_NODES, WON, Workspace


def ask_oracle(work: Workspace, state: State) -> int:
    """Return WON if the relaxed game can be won from a state, else DEAD or OUT_OF_NODES."""
    start, counters, frames = work.scratch.start, work.scratch.counters, work.scratch.oracle_frames
    depth = -1
    while free(state):
        slot = work.slots[find(work.slots, state.key)]
        if slot.key == 0:
            if not spend_node(counters):
                return OUT_OF_NODES
            depth += 1
            list_choices(start, state, frames[depth], counters.noise, counters.seed)
        elif slot.status != LOST:
            break

        deepest, depth = depth, backtrack(frames, depth)
        for exhausted in range(depth + 1, deepest + 1):
            remember(counters, work.slots, frames[exhausted], LOST)
        if depth < 0:
            return DEAD
        state = next_state(start, frames[depth])

    for on_path in range(depth + 1):
        remember(counters, work.slots, frames[on_path], NO_NOGOOD)
    return WON
