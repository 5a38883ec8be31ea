"""Score how hard a winnable position is to play. The solver's node count plays no part."""

import numpy as np

from ...engine.rules import Position
from ..bridge import Bytes, Numbers, Offsets, encode_layout
from ..compiled import SOLVER
from ..kernel.game.start import START
from ..kernel.heuristics.players import GAMES, WORK_WORDS, measure_batch
from .short_lines import shorten
from .tiers import Grade, Rating, tier_of

_POINTS_A_CARD_LEFT = 5

# The points at which the score reaches each of these values. Between them it rises evenly. They
# are quantiles of seed 1000, chosen to give each tier its share of the deals.
_POINTS = np.array([325, 515, 588, 637, 750])
_SCORES = np.array([0, 50, 68, 77, 100])


def difficulties(layouts: Bytes, offsets: Offsets, player_seed: int = 0) -> Numbers:
    """Score sound layouts, laid end to end, from 0 to 100. Only whole numbers are used."""
    cards_left, burials = np.empty((2, len(offsets) - 1), "i8")
    work = (np.empty(1, START), np.empty(WORK_WORDS, "i8"))
    SOLVER.call(measure_batch, *work, layouts, offsets, player_seed, cards_left, burials)
    return _on_the_scale(_POINTS_A_CARD_LEFT * cards_left // GAMES + burials)


def _on_the_scale(points: Numbers) -> Numbers:
    points = points.clip(_POINTS[0], _POINTS[-1])
    above = np.searchsorted(_POINTS, points).clip(min=1)
    below = above - 1
    rise, run = _SCORES[above] - _SCORES[below], _POINTS[above] - _POINTS[below]
    scores: Numbers = _SCORES[below] + (points - _POINTS[below]) * rise // run
    return scores


def rate(position: Position, player_seed: int = 0) -> Rating:
    layout = encode_layout(position)
    difficulty = int(difficulties(layout, np.array([0, len(layout)], "i4"), player_seed)[0])
    return Rating(difficulty, tier_of(difficulty))


def grade_position(position: Position, solution: str) -> Grade:
    """Grade a position, given the exact solver's line for it."""
    short = shorten(position, solution)
    return Grade(short.par, short.lower_bound, short.solution, *rate(position))
