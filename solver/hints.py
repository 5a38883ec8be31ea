"""Hints that keep the win, and the move that threw it away."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.rules import Move, Position
from .solve import decide
from .verdict import DEFAULT_NODE_LIMIT, Verdict


@dataclass(frozen=True, slots=True)
class Mistake:
    """The first move that left the game lost. `number` counts from 1."""

    number: int
    move: str
    better: str


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is given when the game is winnable and not yet won.

    When it is lost, either `mistake` is given, or `lost_from_start` is true, or neither could be
    proved within the limit.
    """

    verdict: Verdict
    move: str | None = None
    mistake: Mistake | None = None
    lost_from_start: bool = False


def advise(
    start: Position, moves: Sequence[Move] = (), node_limit: int = DEFAULT_NODE_LIMIT
) -> Hint:
    """Advice on the position after some moves. The limit holds for each position searched."""
    trail = start.trail(moves)
    hint = _next_move(trail[-1], node_limit)
    if hint.verdict != Verdict.UNWINNABLE:
        return hint

    # A lost game stays lost, so bisect. An unknown position is passed over, never guessed.
    first_lost, last_won, better = len(moves), -1, None
    candidates = list(range(first_lost))
    while candidates:
        index = candidates.pop(len(candidates) // 2)
        earlier = _next_move(trail[index], node_limit)
        if earlier.verdict == Verdict.WINNABLE:
            last_won, better = index, earlier.move
        elif earlier.verdict == Verdict.UNWINNABLE:
            first_lost = index
        candidates = [other for other in candidates if last_won < other < first_lost]
    if better and last_won + 1 == first_lost:
        return Hint(hint.verdict, mistake=Mistake(first_lost, str(moves[last_won]), better))
    return Hint(hint.verdict, lost_from_start=first_lost == 0)


def _next_move(position: Position, node_limit: int) -> Hint:
    result = decide(position, node_limit, steady=True)
    return Hint(result.verdict, result.solution.split()[0] if result.solution else None)
