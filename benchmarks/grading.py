"""Measure short lines, difficulty and hints, on one core."""

import argparse
import random
import statistics
import sys
import time
from pathlib import Path

from scipy.stats import spearmanr

import bakers_dozen
from bakers_dozen import Position
from bakers_dozen.engine.notation import parse_moves
from bakers_dozen.reports.terminal import table
from bakers_dozen.solver.grading.difficulty import grade_position, ladder_win_rates
from bakers_dozen.solver.grading.tiers import TIERS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.naive_player import wins_a_game
from support.unpruned import wander

GAMES_A_DEAL = 10
HINTED_POSITIONS = 500


def measure_grades(wins: list[tuple[Position, str]]) -> None:
    grade_position(*wins[0])
    started = time.perf_counter()
    grades = [grade_position(*win) for win in wins]
    print(f"Grading: {(time.perf_counter() - started) / len(wins) * 1000:.1f} ms a deal")
    pars = [grade.par for grade in grades]
    print(
        f"Par: median {statistics.median(pars)}, worst {max(pars)}, "
        f"{sum(par > 100 for par in pars)} over 100; "
        f"median lower bound {statistics.median(grade.par_lower_bound for grade in grades)}, "
        f"{sum(grade.par == grade.par_lower_bound for grade in grades)} proved shortest"
    )
    again = [grade_position(*win, player_seed=1).difficulty for win in wins]
    correlation = spearmanr([grade.difficulty for grade in grades], again).statistic
    print(f"Rank correlation between two player seeds: {correlation:.3f}")
    rungs = zip(*(ladder_win_rates(position) for position, _ in wins), strict=True)
    print("Games won, by foresight:", ", ".join(f"{statistics.mean(rung):.0%}" for rung in rungs))

    rng, rows = random.Random(1), []
    for tier in TIERS:
        members = [win[0] for win, grade in zip(wins, grades, strict=True) if grade.tier == tier]
        games = [wins_a_game(position, rng) for position in members for _ in range(GAMES_A_DEAL)]
        rows.append((tier, f"{len(members) / len(wins):.1%}", f"{statistics.mean(games):.1%}"))
    print(table(("Tier", "Deals", "Won by the held-out player"), rows))


def measure_hints(starts: list[Position]) -> None:
    rng = random.Random(2)
    seconds, lengths, failures = [], [], 0
    for start in starts:
        position, _ = wander(rng, start, rng.randrange(40))
        if len(lengths) == HINTED_POSITIONS or not bakers_dozen.solve(position).solution:
            continue
        seen = set()
        while not position.is_won and position not in seen:
            seen.add(position)
            started = time.perf_counter()
            move = bakers_dozen.hint(position).move
            seconds.append(time.perf_counter() - started)
            position = position.play(*parse_moves(move)) if move else position
        lengths.append(len(seen))
        failures += not position.is_won
    print(
        f"Hints: {len(lengths) - failures} of {len(lengths)} positions won, in a median of "
        f"{statistics.median(lengths)} moves; median {statistics.median(seconds) * 1000:.2f} ms "
        f"a hint, slowest {max(seconds) * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    deals = [bakers_dozen.deal(f"bd:{options.seed}:{n}") for n in range(1, options.deals + 1)]
    wins = [(each, line) for each in deals if (line := bakers_dozen.solve(each).solution)]
    print(f"{len(wins):,} winnable deals of {len(deals):,}")
    measure_grades(wins)
    measure_hints(deals)


if __name__ == "__main__":
    main()
