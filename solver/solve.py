"""Deciding a position."""

from ..checker.replay import replay
from ..engine.errors import BakersDozenError, CheckFailed
from ..engine.rules import Position
from .bridge import buffers, decode_moves, encode_position
from .kernel.exact.attempt import read_line
from .kernel.exact.workspace import DEAD, OUT_OF_NODES, WON
from .search import Meter, Search
from .verdict import DEFAULT_NODE_LIMIT, Result, Verdict
from .windows import WindowHunt

_NODES_BEFORE_WINDOWS = 1000
_FIRST_WINDOW_BUDGET = 300


def decide(
    position: Position, node_limit: int = DEFAULT_NODE_LIMIT, steady: bool = False
) -> Result:
    """Search a position, and replay the win if there is one.

    A `steady` line keeps its idle hops: its first move is the one that hints need.
    """
    columns = encode_position(position)
    meter = Meter(node_limit)
    outcome = _settle(columns, meter)
    if outcome == OUT_OF_NODES:
        return Result(Verdict.UNKNOWN, node_limit)
    if outcome == DEAD:
        return Result(Verdict.UNWINNABLE, meter.nodes)
    length = read_line(buffers.scratch, columns, steady, buffers.codes)
    solution = decode_moves(buffers.codes[:length])
    require_win(position, solution)
    return Result(Verdict.WINNABLE, meter.nodes, solution)


def require_win(position: Position, solution: str) -> None:
    """Every line that a search finds passes here before anyone sees it."""
    try:
        replay(position.layout, solution)
    except BakersDozenError as error:
        raise CheckFailed(f"the solver's line failed its replay, which is a bug: {error}") from None


def _settle(columns: bytes, meter: Meter) -> int:
    """Take turns between the real game, which can be won or lost, and windows, which prove loss."""
    game = Search(columns)
    outcome = game.run(_NODES_BEFORE_WINDOWS, meter)
    if outcome in (WON, DEAD):
        return outcome
    hunt, budget = WindowHunt(columns, meter), _FIRST_WINDOW_BUDGET
    while outcome == OUT_OF_NODES and meter.nodes <= meter.limit and not game.is_full:
        before = meter.nodes
        if hunt.finds_loss(budget):
            return DEAD
        outcome = game.run(max(meter.nodes - before, budget), meter)
        budget *= 2
    return outcome
