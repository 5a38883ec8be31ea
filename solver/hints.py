"""Give hints that keep the win and follow a short line, and name the move that threw a win away.

web/page/bakers-dozen/solver/hints.js is the same in JavaScript, and a test holds the two equal.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.cards import rank_of
from ..engine.moves import Move, format_moves, parse_moves
from ..engine.rules import Position
from .grading.short_lines import shorten
from .mistakes import FROM_THE_START, losing_moves
from .solve import decide, require_win
from .verdict import DEFAULT_NODE_LIMIT, Verdict

_MOST_HOPS_AHEAD = 3
_LONGEST_FIRST_PLAN = 150


@dataclass(frozen=True, slots=True)
class Mistake:
    """A Mistake is the first move that left the game lost. `number` counts from 1."""

    number: int
    move: str
    better: str


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is given when the game is winnable and not yet won. `line` starts with it, and wins.

    When it is lost, either `mistake` is given, or `lost_from_start` is true, or neither could be
    proved within the limit.
    """

    verdict: Verdict
    move: str | None = None
    mistake: Mistake | None = None
    lost_from_start: bool = False
    line: str | None = None


class _Plan(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()


def advise(
    start: Position, moves: Sequence[Move] = (), node_limit: int = DEFAULT_NODE_LIMIT
) -> Hint:
    """Advise on the position after some moves. The limit holds for each position searched."""
    trail = start.trail(moves)
    plan = _rest_of_first_plan(trail, moves, node_limit) or _fresh_plan(trail[-1], node_limit)
    if plan.verdict == Verdict.UNWINNABLE:
        return _blame(trail, moves, node_limit)
    if plan.verdict == Verdict.UNKNOWN:
        return Hint(plan.verdict)
    require_win(trail[-1].layout, line := format_moves(plan.line))
    return Hint(plan.verdict, str(plan.line[0]) if plan.line else None, line=line)


def _blame(trail: list[Position], moves: Sequence[Move], node_limit: int) -> Hint:
    def verdicts(asked: list[tuple[int, int]]) -> list[Verdict]:
        return [decide(trail[made], node_limit).verdict for _, made in asked]

    (number,) = losing_moves([len(moves)], verdicts)
    if number is None or number == FROM_THE_START:
        return Hint(Verdict.UNWINNABLE, lost_from_start=number == FROM_THE_START)
    better = _short_plan(trail[number - 1], node_limit).line[0]
    return Hint(Verdict.UNWINNABLE, mistake=Mistake(number, str(moves[number - 1]), str(better)))


def _rest_of_first_plan(
    trail: list[Position], moves: Sequence[Move], node_limit: int
) -> _Plan | None:
    """Return the rest of the first short line, if the player has kept to it."""
    first = _short_plan(trail[0], node_limit) if 0 < len(moves) < _LONGEST_FIRST_PLAN else None
    if first and first.line[: len(moves)] == tuple(moves):
        return first._replace(line=first.line[len(moves) :])
    return None


@functools.lru_cache(maxsize=256)
def _short_plan(position: Position, node_limit: int) -> _Plan:
    result = decide(position, node_limit)
    if result.solution is None:
        return _Plan(result.verdict)
    short = shorten(position, result.solution, for_par=False)
    return _Plan(result.verdict, tuple(parse_moves(short.solution)))


def _is_hop(position: Position, move: Move) -> bool:
    column = next(column for column in position.columns if column[-1:] == (move.card,))
    floats = len(column) > 1 and rank_of(column[-2]) == rank_of(move.card) + 1
    return floats and move.onto is not None


def _loopless_plan(position: Position, node_limit: int) -> _Plan:
    """Return the short plan if fresh ones soon lead from it to a step, and else a steady line."""
    ahead = position
    for _ in range(_MOST_HOPS_AHEAD + 1):
        line = _short_plan(ahead, node_limit).line
        if not line or not _is_hop(ahead, line[0]):
            return _short_plan(position, node_limit)
        ahead = ahead.play(line[0])
    steady = decide(position, node_limit, steady=True)
    return _Plan(steady.verdict, tuple(parse_moves(steady.solution or "")))


def _fresh_plan(position: Position, node_limit: int) -> _Plan:
    """Return a plan. Where the next hints would move its first card on, send it straight there."""
    plan, ahead = _loopless_plan(position, node_limit), position
    while plan.line and plan.line[0].onto is not None:
        ahead = ahead.play(plan.line[0])
        following = _loopless_plan(ahead, node_limit)
        if not following.line or following.line[0].card != plan.line[0].card:
            break
        plan = following
    return plan
