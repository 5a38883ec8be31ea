import random
import statistics
from collections import Counter

import pytest
from scipy.stats import spearmanr

from bakers_dozen import InputError, Result, Verdict, deal, replay
from bakers_dozen.engine.notation import parse_layout
from bakers_dozen.solver.grading import short_lines
from bakers_dozen.solver.grading.difficulty import grade_position, ladder_win_rates, trap_share
from bakers_dozen.solver.grading.tiers import TIERS, tier_of
from bakers_dozen.solver.solve import decide
from support.naive_player import wins_a_game


@pytest.fixture(scope="module")
def graded():
    solved = [
        (position, decide(position))
        for position in map(deal, (f"bd:13:{n}" for n in range(1, 201)))
    ]
    return [
        (position, result, grade_position(position, result.solution))
        for position, result in solved
        if result.solution
    ]


def test_short_lines_win_and_are_short(graded):
    for position, result, grade in graded:
        assert grade.par_lower_bound <= replay(position.layout, grade.short_solution) == grade.par
        assert grade.par <= min(result.moves, 100)
    assert statistics.median(grade.par for _, _, grade in graded) <= 70


def test_each_tier_holds_a_tenth_of_deals(graded):
    tiers = Counter(grade.tier for _, _, grade in graded)
    assert min(tiers[tier] for tier in TIERS) >= len(graded) / 10


def test_tier_bounds_are_fixed():
    assert [tier_of(score) for score in (49.9, 50, 67.9, 68, 76.9, 77)] == [
        *("easy", "medium", "medium", "hard", "hard", "expert")
    ]


def test_the_score_is_stable_between_player_seeds(graded):
    first = [grade.difficulty for _, _, grade in graded[:60]]
    second = [
        grade_position(p, result.solution, player_seed=1).difficulty for p, result, _ in graded[:60]
    ]
    assert first != second and spearmanr(first, second).statistic >= 0.9


def test_more_foresight_wins_more(graded):
    rates = [sum(rung) for rung in zip(*(ladder_win_rates(p) for p, _, _ in graded), strict=True)]
    assert rates == sorted(set(rates))


def test_some_deals_have_traps_and_most_moves_are_safe(graded):
    shares = [trap_share(position, grade.short_solution) for position, _, grade in graded[:100]]
    assert max(shares) > 0.05 > statistics.mean(shares)


def test_a_player_of_another_design_wins_less_at_each_tier(graded):
    rng = random.Random(1)
    rates = [
        statistics.mean(
            wins_a_game(p, rng) for p, _, grade in graded if grade.tier == tier for _ in range(6)
        )
        for tier in TIERS
    ]
    assert rates == sorted(set(rates), reverse=True)


def test_a_line_too_long_for_the_kernel_is_refused_when_the_solver_has_none(monkeypatch):
    position = parse_layout("KS QS/KH///////////")
    wandering = "QS>KH QS>KS " * 100_000 + "QS>F KS>F KH>F"
    assert short_lines.shorten(position, wandering).par == 3
    monkeypatch.setattr(short_lines, "decide", lambda _: Result(Verdict.UNKNOWN, 1))
    with pytest.raises(InputError, match="200,003 moves"):
        short_lines.shorten(position, wandering)
