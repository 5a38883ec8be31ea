"""Fit the solver's move order, and rewrite solver/kernel/exact/weights.json.

Games are played without backtracking, each step drawn with odds of exp(-cost). The weights
climb the logarithm of each deal's chance of a win, so that hard deals count as much as easy
ones. Only deals of TRAINING_SEED are used: measure on any other.
"""

import argparse
import json

import numba
import numpy as np
import numpy.typing as npt
from tqdm import trange

from bakers_dozen.engine.dealers import DealId
from bakers_dozen.solver.bridge import encode_position
from bakers_dozen.solver.kernel.exact import features, order
from bakers_dozen.solver.kernel.exact.classes import first_seating, start_class
from bakers_dozen.solver.kernel.exact.workspace import SCRATCH
from bakers_dozen.solver.kernel.game.relaxed import (
    LIFT,
    advance,
    after_safe_steps,
)
from bakers_dozen.solver.kernel.game.start import load
from bakers_dozen.solver.kernel.game.state import free, read_state
from bakers_dozen.solver.kernel.game.walk import MAX_CHOICES, list_steps
from bakers_dozen.solver.kernel.jit import Record, Records

TRAINING_SEED = 1000
DEALS_A_ROUND = 200
GAMES_A_DEAL = 24
WEIGHT_UNIT = 32  # stored weights are whole numbers, so that every machine orders alike
SHAPE = (2, len(features.Features._fields), features.FEATURE_VALUES)

Floats = npt.NDArray[np.float64]


@numba.njit  # type: ignore[untyped-decorator]
def play_game(scratch: Record, weights: Floats, slope: Floats) -> bool:
    """Play on from the first frame, adding the gradient of the game's log-chance to `slope`."""
    start = scratch.start
    odds = np.empty(MAX_CHOICES)
    values = np.empty((MAX_CHOICES, SHAPE[1]), np.int64)
    depth = 0
    while free(read_state(scratch.frames[depth])):
        frame = scratch.frames[depth]
        state = read_state(frame)
        census = features.take_census(start, state)
        list_steps(start, state, frame.covered, frame)
        steps, listed = frame.choices, frame.choices_left
        for index in range(listed):
            cost = 0.0
            for feature, value in enumerate(features.features(start, state, census, steps[index])):
                values[index, feature] = value
                cost += weights[steps[index] // LIFT, feature, value]
            odds[index] = np.exp(-cost)
        if not listed:
            return False
        total = odds[:listed].sum()
        drawn, left = 0, np.random.random() * total - odds[0]
        while left > 0 and drawn < listed - 1:
            drawn += 1
            left -= odds[drawn]
        for index in range(listed):
            push = odds[index] / total - (index == drawn)
            for feature in range(SHAPE[1]):
                slope[steps[index] // LIFT, feature, values[index, feature]] += push
        frame.step = steps[drawn]
        depth += 1
        first_seating(start, frame, scratch.frames[depth], advance(start, state, frame.step))
    return True


@numba.njit  # type: ignore[untyped-decorator]
def add_gradient(scratches: Records, deal: bytes, seed: int, weights: Floats, total: Floats) -> int:
    np.random.seed(seed)
    scratch = scratches[0]
    state, seats = load(scratch.start, deal, 0)
    start_class(scratch.start, scratch.frames[0], after_safe_steps(scratch.start, state), seats)
    of_wins, of_all = np.zeros(SHAPE), np.zeros(SHAPE)
    wins = 0
    for _ in range(GAMES_A_DEAL):
        slope = np.zeros(SHAPE)
        if play_game(scratch, weights, slope):
            wins += 1
            of_wins += slope
        of_all += slope
    if wins:
        total += of_wins / wins - of_all / GAMES_A_DEAL
    return wins


def fit(rounds: int) -> Floats:
    """Gradient ascent with Adam."""
    scratch = np.zeros(1, SCRATCH)
    weights, momentum, variance = np.zeros(SHAPE), np.zeros(SHAPE), np.zeros(SHAPE)
    for done in (bar := trange(rounds, mininterval=10)):
        gradient, wins = np.zeros(SHAPE), 0
        for number in range(done * DEALS_A_ROUND + 1, (done + 1) * DEALS_A_ROUND + 1):
            deal = encode_position(DealId("bd", TRAINING_SEED, number).deal())
            wins += add_gradient(scratch, deal, number, weights, gradient)
        momentum += 0.1 * (gradient - momentum)
        variance += max(0.01, 1 / (done + 1)) * (gradient**2 - variance)
        weights += 0.08 * (1 - done / rounds) * momentum / (np.sqrt(variance) + 0.1)
        bar.set_postfix(won=f"{wins / DEALS_A_ROUND / GAMES_A_DEAL:.0%}", refresh=False)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3000)
    weights = np.rint(fit(parser.parse_args().rounds) * WEIGHT_UNIT).astype(int)
    lines = [
        f'"{kind}.{name}": {json.dumps(weights[lift, feature].tolist())}'
        for lift, kind in enumerate(("play", "lift"))
        for feature, name in enumerate(features.Features._fields)
    ]
    order.WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
