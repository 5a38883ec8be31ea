"""Run a solver of the usual kind, to show what a node limit does to a win rate."""

import numpy as np

from ..engine.rules import Position
from ..native.program import Program
from .bridge import decode_moves, encode_layout
from .compiled import KERNEL
from .kernel.exact.workspace import SCRATCH
from .kernel.heuristics.best_first import NODE, NOT_FOUND, OUT_OF_ROOM, best_first
from .solve import require_win

CONVENTIONAL = Program(
    "conventional solver", [KERNEL], {best_first: (SCRATCH, NODE, "i8", "i8", "u1", "i8")}
)

_FIRST_ROOM = 1 << 12


def nodes_to_prove(position: Position, node_limit: int) -> int | None:
    """Return the least limit at which best-first search finds a win that replays, or None."""
    scratch, codes = np.zeros(1, SCRATCH), np.empty(node_limit, "i8")
    scratch["node_limit"] = node_limit
    length, room = OUT_OF_ROOM, _FIRST_ROOM
    while length == OUT_OF_ROOM:
        tables = (np.empty(room, NODE), np.empty(room, "i8"), np.zeros(2 * room, "i8"))
        length = CONVENTIONAL.call(best_first, scratch, *tables, encode_layout(position), codes)
        room *= 8
    if length == NOT_FOUND:
        return None
    require_win(position.layout, decode_moves(codes[:length]), position.rules)
    return int(scratch["nodes"][0])
