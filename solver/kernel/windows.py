"""Prove a position lost from a few of its ranks.

A *window* is the set of ranks whose holes are counted, as a mask of their cards. All other ranks
are granted as many as they could want, so a loss within any window is a loss. Most lost deals die
of one to five ranks, and their window is a far smaller game.
"""

from ...native.primitives import Record
from .bits import DECK, of_rank
from .cards import KING
from .exact.restarts import begin, search_on
from .exact.workspace import DEAD, OUT_OF_NODES, WON, Workspace
from .loose.search import ANY_WIN, search_loosely

# The games in which a window can be searched.
ONE_WAY, LOOSE = 0, 1

# With more nodes than this, a round goes on with the last window and all that is known of it.
_MOST_FOR_A_FRESH_LOOK = 200_000


def _probe(room: Workspace, game: int, window: int, budget: int) -> int:
    scratch = room.scratch
    for index in range(scratch.won_window_count):
        if not window & ~scratch.won_windows[index]:
            return WON
    if game != ONE_WAY:
        outcome = search_loosely(room, DECK ^ window, ANY_WIN, budget)
        return _noted(scratch, window, outcome)
    # A fresh seed, or a second look at a window would repeat the first.
    begin(scratch.window, room, DECK ^ window, scratch.nodes)
    return _go_on(room, budget)


def _go_on(room: Workspace, budget: int) -> int:
    """Search on in the one-way window that was begun last."""
    scratch = room.scratch
    outcome = search_on(scratch.window, room, budget)
    scratch.window_is_open = outcome == OUT_OF_NODES and not scratch.window.is_full
    return _noted(scratch, DECK ^ scratch.window.granted, outcome)


def _noted(scratch: Record, window: int, outcome: int) -> int:
    """List a window if it is won, and return its outcome."""
    if outcome == WON:  # it was not in the list, so the list has room
        scratch.won_windows[scratch.won_window_count] = window
        scratch.won_window_count += 1
    return outcome


def finds_lost_window(room: Workspace, game: int, budget: int) -> bool:
    """Widen a window until it is no longer won quickly, then drop what ranks it can spare."""
    if game == ONE_WAY and budget > _MOST_FOR_A_FRESH_LOOK and room.scratch.window_is_open:
        return _go_on(room, 3 * budget) == DEAD
    window, outcome, last = 0, WON, KING + 1
    while outcome == WON and last > 1:  # nothing is ever put on an Ace
        last -= 1
        window |= of_rank(last)
        outcome = _probe(room, game, window, budget)
    if outcome != OUT_OF_NODES:
        return outcome == DEAD
    for spare in range(last + 1, KING + 1):
        outcome = _probe(room, game, window ^ of_rank(spare), budget)
        if outcome == DEAD:
            return True
        if outcome == OUT_OF_NODES:
            window ^= of_rank(spare)
    return _probe(room, game, window, 3 * budget) == DEAD
