"""Counting a run batch by batch, in memory that does not grow with it."""

import itertools
import math
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..native.primitives import Array
from ..solver.grading.tiers import TIERS
from ..solver.verdict import Verdict
from .statistics import Summary

_FULL_DEAL_MARKS = np.frombuffer((b"   /" * 13)[:-1], "u1")
_FULL_DEAL_BYTES = 52 * 3 - 1
_DEPTHS = np.tile(np.arange(4, dtype="u1"), 13)

# What may make a deal unwinnable: a rank, and what a card of it counts for in each place.
FACTORS = {
    "Cards on top of the Aces": (ord("A"), 3 - _DEPTHS),
    "Cards underneath the Queens": (ord("Q"), _DEPTHS),
}


def factors_of(layouts: Any) -> dict[str, Array]:
    """Each factor's value, from 0 to 12, for those that are 13 columns of four cards."""
    fitting = layouts.filter(pc.equal(pc.binary_length(layouts), _FULL_DEAL_BYTES))
    data = fitting.cast(pa.binary(_FULL_DEAL_BYTES)).combine_chunks().buffers()[1]
    text = np.frombuffer(data or b"", "u1")[: len(fitting) * _FULL_DEAL_BYTES]
    text = text.reshape(-1, _FULL_DEAL_BYTES)
    ranks = text[(text[:, 2::3] == _FULL_DEAL_MARKS).all(1), ::3]
    return {name: ((ranks == rank) * worth).sum(1) for name, (rank, worth) in FACTORS.items()}


def quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    reached = itertools.accumulate(counts[value] for value in values)
    wanted = math.ceil(share * counts.total())
    return next(value for value, total in zip(values, reached, strict=True) if total >= wanted)


def counts_of(column: Any) -> dict[Any, int]:
    counted = pc.value_counts(pc.drop_null(column))
    values, counts = (counted.field(name).to_pylist() for name in ("values", "counts"))
    return dict(zip(values, counts, strict=True))


class Tally:
    def __init__(self) -> None:
        self.verdicts = Counter[str]()
        self.nodes = {verdict: Counter[int]() for verdict in Verdict}
        self.moves = Counter[int]()
        self.decided_by_factor = {name: Counter[int]() for name in FACTORS}
        self.lost_by_factor = {name: Counter[int]() for name in FACTORS}
        self.losses_proved = 0
        self.par = Counter[int]()
        self.difficulty = Counter[int]()
        self.tiers = Counter[str]()

    def add_verdicts(self, batch: Any) -> None:
        """From an Arrow table with the columns of verdicts.parquet."""
        self.verdicts.update(counts_of(batch["verdict"]))
        self.moves.update(counts_of(batch["moves"]))
        for verdict, counts in self.nodes.items():
            rows = batch.select(["layout", "nodes"])
            rows = rows.filter(pc.equal(batch["verdict"], verdict.value))
            counts.update(counts_of(rows["nodes"]))
            if verdict == Verdict.UNKNOWN or not len(rows):
                continue
            for name, values in factors_of(rows["layout"]).items():
                self.decided_by_factor[name].update(counts_of(values))
                if verdict == Verdict.UNWINNABLE:
                    self.lost_by_factor[name].update(counts_of(values))

    def add(self, other: "Tally") -> None:
        """The verdicts that another has counted."""
        self.verdicts.update(other.verdicts)
        self.moves.update(other.moves)
        self.losses_proved += other.losses_proved
        for verdict, counts in self.nodes.items():
            counts.update(other.nodes[verdict])
        for name in FACTORS:
            self.decided_by_factor[name].update(other.decided_by_factor[name])
            self.lost_by_factor[name].update(other.lost_by_factor[name])

    def add_grades(self, batch: Any) -> None:
        self.par.update(counts_of(batch["par"]))
        scores = batch["difficulty"].filter(pc.is_finite(batch["difficulty"]))
        self.difficulty.update(counts_of(pc.floor(scores).cast(pa.int64(), safe=False)))
        self.tiers.update(counts_of(batch["tier"]))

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
            self.losses_proved,
        )
