"""Deciding a position."""

import numpy as np

from ..checker.replay import replay
from ..engine.errors import BakersDozenError, CheckFailed
from ..engine.rules import Position
from .batch import VERDICTS, decide_all
from .bridge import encode_layout
from .kernel.exact.decide import STEADY, TIDY
from .verdict import DEFAULT_NODE_LIMIT, Result, Verdict


def decide(
    position: Position, node_limit: int = DEFAULT_NODE_LIMIT, steady: bool = False
) -> Result:
    """Search a position, as a batch of one, and replay the win if there is one."""
    layout = encode_layout(position)
    found = decide_all(
        layout, np.array([0, len(layout)], "i4"), node_limit, STEADY if steady else TIDY
    )
    verdict, nodes = VERDICTS[found.verdicts[0]], int(found.nodes[0])
    if verdict != Verdict.WINNABLE:
        return Result(verdict, nodes)
    solution = found.text.tobytes().decode()
    require_win(position.layout, solution)
    return Result(verdict, nodes, solution)


def require_win(layout: str, solution: str) -> None:
    """Every line that a search finds passes here before anyone sees it."""
    try:
        replay(layout, solution)
    except BakersDozenError as error:
        raise CheckFailed(f"the solver's line failed its replay, which is a bug: {error}") from None
