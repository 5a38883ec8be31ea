"""Turn the workers' counts, which have a row for each deal, into the figures of strategy.json."""

import statistics
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ....reports.intervals import mean_interval, rounded, share_interval
from ....solver.habits.names import HABITS, KINDS, PLAYERS, habits_in
from .every_move import LOST, STAGE_MOVES, STAGES, TRIED, Trials, stage_of
from .simulation import GAMES_A_STYLE, PAIRS, Integers

Json = dict[str, Any]


def _share(hits: int, trials: int) -> float | None:
    return round(hits / trials, 6) if trials else None


def _comparison(wins: Integers, games_a_deal: int) -> Json:
    """Compare the wins without a habit, in the first column, and with it, in the second."""
    without, with_it = wins.sum(axis=0, dtype="i8").tolist()
    low, high = mean_interval((wins[:, 1] - wins[:, 0]).tolist())
    return {
        "with": _share(with_it, len(wins) * games_a_deal),
        "without": _share(without, len(wins) * games_a_deal),
        "interval": rounded((low / games_a_deal, high / games_a_deal)),
    }


def _effect(comparisons: Sequence[Json]) -> str:
    """Name a habit's effect on all players, who come first. One's clear dissent makes it mixed."""
    helps = [each["interval"][0] > 0 for each in comparisons]
    harms = [each["interval"][1] < 0 for each in comparisons]
    if any(helps) and any(harms):
        return "mixed"
    if helps[0]:
        return "helps"
    return "harms" if harms[0] else "unclear"


def effect_of_habit(mixed_wins: Integers, habit: int) -> Json:
    wins = mixed_wins[:, :, habit].astype("i8")
    together = _comparison(wins.sum(axis=1), len(PLAYERS) * PAIRS)
    players = {name: _comparison(wins[:, place], PAIRS) for place, name in enumerate(PLAYERS)}
    return {**together, "effect": _effect([together, *players.values()]), "players": players}


def _loss_rate(tally: Integers) -> Json:
    lost, tried = tally[:, LOST].tolist(), tally[:, TRIED].tolist()
    return {
        "tried": sum(tried),
        "lost": sum(lost),
        "share": _share(sum(lost), sum(tried)),
        "interval": rounded(share_interval(lost, tried)),
    }


def joined(parts: Sequence[Trials]) -> Trials:
    """Join the trials of several jobs, and leave out their examples."""
    return Trials(
        kinds=np.concatenate([part.kinds for part in parts]),
        kept=np.concatenate([part.kept for part in parts]),
        broken=np.concatenate([part.broken for part in parts]),
        stages=np.concatenate([part.stages for part in parts]),
        unknown=sum(part.unknown for part in parts),
        lost_at=[number for part in parts for number in part.lost_at],
        examples={},
    )


def risk_of_habit(trials: Trials, habit: int) -> Json:
    return {
        "kept": _loss_rate(trials.kept[:, habit]),
        "broken": _loss_rate(trials.broken[:, habit]),
    }


def solver_figures(trials: Trials) -> Json:
    stages_of_losses = [stage_of(number) for number in trials.lost_at]
    stages = [
        {
            "first_move": stage * STAGE_MOVES + 1,
            "last_move": (stage + 1) * STAGE_MOVES if stage < STAGES - 1 else None,
            **_loss_rate(trials.stages[:, stage]),
            "games_lost": stages_of_losses.count(stage),
        }
        for stage in range(STAGES)
    ]
    return {
        "tried": int(trials.kinds[:, :, TRIED].sum()),
        "unknown": trials.unknown,
        "kinds": {name: _loss_rate(trials.kinds[:, kind]) for kind, name in enumerate(KINDS)},
        "stages": stages,
        "games_lost": len(trials.lost_at),
        "median_losing_move": statistics.median_low(trials.lost_at) if trials.lost_at else None,
    }


def style_figures(styles: Mapping[str, int], style_wins: Integers) -> Json:
    figures = {}
    for place, (name, habits) in enumerate(styles.items()):
        wins = style_wins[:, :, place].astype("i8")
        games = [len(PLAYERS) * GAMES_A_STYLE] * len(wins)
        by_player = wins.sum(axis=0).tolist()
        figures[name] = {
            "habits": [HABITS[habit] for habit in habits_in(habits)],
            "won": _share(sum(by_player), sum(games)),
            "interval": rounded(share_interval(wins.sum(axis=1).tolist(), games)),
            "players": {
                player: _share(won, len(wins) * GAMES_A_STYLE)
                for player, won in zip(PLAYERS, by_player, strict=True)
            },
        }
    return figures
