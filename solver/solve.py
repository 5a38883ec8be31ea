"""Decide one position."""

from ..checker.replay import replay
from ..engine.errors import BakersDozenError, CheckFailed
from ..engine.games import OUR_RULES, Rules
from ..engine.rules import Position
from .batch import decide_one
from .verdict import DEFAULT_NODE_LIMIT, Result, Verdict


def decide(position: Position, node_limit: int = DEFAULT_NODE_LIMIT) -> Result:
    """Search a position, and replay the win if there is one."""
    verdict, nodes, line = decide_one(position.layout, node_limit, position.rules)
    if verdict != Verdict.WINNABLE:
        return Result(verdict, nodes)
    solution = line.decode()
    require_win(position.layout, solution, position.rules)
    return Result(verdict, nodes, solution)


def require_win(layout: str, solution: str, rules: Rules = OUR_RULES) -> None:
    """Replay a line. Every one that a search finds passes here before anyone sees it."""
    try:
        replay(layout, solution, rules)
    except BakersDozenError as error:
        raise CheckFailed(f"the solver's line failed its replay, which is a bug: {error}") from None
