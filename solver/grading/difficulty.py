"""How hard a winnable position is to play. The solver's node count plays no part."""

from ...engine.cards import rank_of
from ...engine.notation import parse_moves
from ...engine.rules import Move, Position
from ..bridge import buffers, encode_layout
from ..compiled import SOLVER
from ..kernel.heuristics.players import count_wins
from ..solve import decide
from ..verdict import Verdict
from .short_lines import shorten
from .tiers import Grade, tier_of

GAMES_BY_FORESIGHT = (64, 64, 32, 16)

_PROBED_AFTER_MOVES = (0, 6, 12, 18, 24)
_PROBE_NODE_LIMIT = 20_000
_LADDER_POINTS = 80
_TRAP_POINTS = 20
_WORST_TRAP_SHARE = 0.125


def grade_position(position: Position, solution: str, player_seed: int = 0) -> Grade:
    """Grade a position, given the exact solver's line for it."""
    short = shorten(position, solution)
    rates = ladder_win_rates(position, player_seed)
    traps = min(trap_share(position, short.solution) / _WORST_TRAP_SHARE, 1)
    difficulty = round(_LADDER_POINTS * (1 - sum(rates) / len(rates)) + _TRAP_POINTS * traps, 1)
    return Grade(short.par, short.lower_bound, short.solution, difficulty, tier_of(difficulty))


def ladder_win_rates(position: Position, player_seed: int = 0) -> list[float]:
    layout = encode_layout(position)
    return [
        SOLVER.call(count_wins, buffers.scratch, layout, foresight, games, player_seed) / games
        for foresight, games in enumerate(GAMES_BY_FORESIGHT)
    ]


def trap_share(position: Position, solution: str) -> float:
    """Of the moves that cannot be undone, at a few points on a line, the share proved to lose."""
    trail = position.trail(parse_moves(solution)[: _PROBED_AFTER_MOVES[-1]])
    verdicts = [
        decide(point.play(move), _PROBE_NODE_LIMIT).verdict
        for point in (trail[made] for made in _PROBED_AFTER_MOVES if made < len(trail))
        for move in _commitments(point)
    ]
    return verdicts.count(Verdict.UNWINNABLE) / max(len(verdicts), 1)


def _commitments(position: Position) -> list[Move]:
    """Each play, and one lift of each card that can be lifted."""
    floating = {
        column[-1]
        for column in position.columns
        if column[1:] and rank_of(column[-2]) == rank_of(column[-1]) + 1
    }
    distinct = {(move.card, move.onto is None): move for move in position.legal_moves()}
    return [move for move in distinct.values() if move.onto is None or move.card not in floating]
