"""A solver of the usual kind, kept to show what a node limit does to a win rate."""

from ..engine.rules import Position
from .bridge import buffers, decode_moves, encode_position
from .kernel.game.single_moves import NOT_FOUND
from .kernel.heuristics.best_first import best_first
from .solve import require_win


def nodes_to_prove(position: Position, node_limit: int) -> int | None:
    """The least limit at which best-first search finds a win, which is replayed; else None."""
    columns = encode_position(position)
    nodes, length = best_first(buffers.scratch, columns, node_limit, buffers.codes)
    if length == NOT_FOUND:
        return None
    require_win(position, decode_moves(buffers.codes[:length]))
    return nodes
