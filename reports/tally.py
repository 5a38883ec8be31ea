"""Counting a run batch by batch, in memory that does not grow with it."""

import itertools
import math
from collections import Counter
from typing import Any

import polars as pl

from ..solver.grading.tiers import TIERS
from ..solver.verdict import Verdict
from .statistics import Summary

LOST_DEALS_SHOWN = 4

_FULL_DEAL = r"^(?:.. .. .. ../){12}.. .. .. ..$"


def _summed(pattern: str) -> pl.Expr:
    """Count the cards that match, each times the depth at which it does."""
    layout = pl.col("layout")
    return pl.sum_horizontal(
        layout.str.count_matches(pattern.replace("N", str(depth))) * depth for depth in (1, 2, 3)
    )


# What may make a deal unwinnable, as a number from 0 to 12 for each full deal.
FACTORS = {
    "Cards on top of the Aces": _summed(r"A.(?: ..){N}(?:/|$)"),
    "Cards underneath the Queens": _summed(r"(?:^|/)(?:.. ){N}Q"),
}


def quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    reached = itertools.accumulate(counts[value] for value in values)
    wanted = math.ceil(share * counts.total())
    return next(value for value, total in zip(values, reached, strict=True) if total >= wanted)


def _counts(series: pl.Series) -> dict[Any, int]:
    return dict(series.drop_nulls().value_counts(name="how many").iter_rows())


class Tally:
    def __init__(self) -> None:
        self.verdicts = Counter[str]()
        self.nodes = {verdict: Counter[int]() for verdict in Verdict}
        self.moves = Counter[int]()
        self.decided_by_factor = {name: Counter[int]() for name in FACTORS}
        self.lost_by_factor = {name: Counter[int]() for name in FACTORS}
        self.lost_deals: list[tuple[str, str]] = []
        self.par = Counter[int]()
        self.difficulty = Counter[int]()
        self.tiers = Counter[str]()

    def add_verdicts(self, batch: pl.DataFrame) -> None:
        self.verdicts.update(_counts(batch["verdict"]))
        self.moves.update(_counts(batch["moves"]))
        for verdict, counts in self.nodes.items():
            counts.update(_counts(batch.filter(verdict=verdict.value)["nodes"]))
        lost = batch.filter(verdict=Verdict.UNWINNABLE.value).select("id", "layout")
        self.lost_deals += lost.head(LOST_DEALS_SHOWN - len(self.lost_deals)).rows()

        decided = batch.filter(
            pl.col("verdict") != Verdict.UNKNOWN.value, pl.col("layout").str.contains(_FULL_DEAL)
        ).select("verdict", **FACTORS)
        for name in FACTORS:
            self.decided_by_factor[name].update(_counts(decided[name]))
            self.lost_by_factor[name].update(
                _counts(decided.filter(verdict=Verdict.UNWINNABLE.value)[name])
            )

    def add_grades(self, batch: pl.DataFrame) -> None:
        self.par.update(_counts(batch["par"]))
        self.difficulty.update(_counts(batch["difficulty"].floor().cast(pl.Int64, strict=False)))
        self.tiers.update(_counts(batch["tier"]))

    def summary(self) -> Summary:
        nodes = sum(self.nodes.values(), Counter[int]()) or Counter([0])
        return Summary(
            self.verdicts[Verdict.WINNABLE],
            self.verdicts[Verdict.UNWINNABLE],
            self.verdicts[Verdict.UNKNOWN],
            quantile(nodes, 0.5),
            quantile(nodes, 0.99),
            max(nodes),
            {tier: self.tiers[tier] for tier in TIERS} if self.tiers else {},
        )
