"""Count a run batch by batch, in memory that does not grow with it."""

import itertools
import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..engine.cards import CARD_NAMED
from ..engine.formats.orientation import looks_reversed
from ..engine.games import OUR_RULES, Rules
from ..solver.grading.tiers import TIERS
from ..solver.verdict import Verdict
from .features import OF_LOSSES, TITLES, full_deals
from .statistics import Summary


class LostDeal(NamedTuple):
    id: str
    layout: str
    marked: frozenset[int] = frozenset()
    reason: str = "No proof is stored, so this loss rests on the solver's search alone."


def quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    reached = itertools.accumulate(counts[value] for value in values)
    wanted = math.ceil(share * counts.total())
    return next(value for value, total in zip(values, reached, strict=True) if total >= wanted)


def counts_of(column: "pa.ChunkedArray[Any] | pa.Array[Any] | NDArray[np.int64]") -> dict[Any, int]:
    """Count how often each value occurs, and pass over nulls."""
    array = pa.array(column) if isinstance(column, np.ndarray) else column
    pairs = pc.value_counts(array.drop_null())
    values, counts = pairs.field("values").to_pylist(), pairs.field("counts").to_numpy().tolist()
    return dict(zip(values, counts, strict=True))


def _is_reversed(layout: str | None) -> bool:
    # A damaged layout is for `verify` to report, so it must not raise here.
    columns = (column.split() for column in (layout or "").split("/"))
    return looks_reversed([[CARD_NAMED.get(name, 0) for name in column] for column in columns])


class Tally:
    def __init__(self, rules: Rules = OUR_RULES) -> None:
        self.rules = rules
        self.verdicts = Counter[str]()
        self.nodes = {verdict: Counter[int]() for verdict in Verdict}
        self.moves = Counter[int]()
        self.decided_by_feature = {name: Counter[int]() for name in OF_LOSSES}
        self.lost_by_feature = {name: Counter[int]() for name in OF_LOSSES}
        self.losses_proved = 0
        self.reversed_losses = 0
        self.par = Counter[int]()
        self.difficulty = Counter[int]()
        self.tiers = Counter[str]()
        self.graders = Counter[int]()
        self.tiers_by_feature = {name: {tier: Counter[int]() for tier in TIERS} for name in TITLES}

    def add_verdicts(self, batch: pa.Table) -> None:
        """Count a batch that has the columns of verdicts.parquet."""
        self.verdicts.update(counts_of(batch["verdict"]))
        self.moves.update(counts_of(batch["moves"]))
        for verdict, counts in self.nodes.items():
            rows = batch.select(["layout", "nodes"])
            rows = rows.filter(pc.equal(batch["verdict"], pa.scalar(verdict.value)))
            counts.update(counts_of(rows["nodes"]))
            if verdict == Verdict.UNKNOWN or not len(rows):
                continue
            if verdict == Verdict.UNWINNABLE:
                self.reversed_losses += sum(map(_is_reversed, rows["layout"].to_pylist()))
            full = full_deals(rows["layout"])
            for name in OF_LOSSES:
                values = counts_of(full.feature(name))
                self.decided_by_feature[name].update(values)
                if verdict == Verdict.UNWINNABLE:
                    self.lost_by_feature[name].update(values)

    def add(self, other: "Tally") -> None:
        """Add the verdicts that another tally has counted, but not its grades."""
        self.verdicts.update(other.verdicts)
        self.moves.update(other.moves)
        self.losses_proved += other.losses_proved
        self.reversed_losses += other.reversed_losses
        for verdict, counts in self.nodes.items():
            counts.update(other.nodes[verdict])
        for name in OF_LOSSES:
            self.decided_by_feature[name].update(other.decided_by_feature[name])
            self.lost_by_feature[name].update(other.lost_by_feature[name])

    def add_grades(self, batch: pa.Table) -> None:
        """Count a batch of the catalog's `layout`, `difficulty`, `tier`, any `par` and `grader`."""
        for name, counts in (("par", self.par), ("grader", self.graders)):
            if name in batch.column_names:
                counts.update(counts_of(batch[name]))
        scores = batch["difficulty"].filter(pc.is_finite(batch["difficulty"]))
        self.difficulty.update(counts_of(pc.floor(scores).cast(pa.int64(), safe=False)))
        self.tiers.update(counts_of(batch["tier"]))
        for tier in TIERS:
            full = full_deals(batch["layout"].filter(pc.equal(batch["tier"], pa.scalar(tier))))
            for name, by_tier in self.tiers_by_feature.items():
                by_tier[tier].update(counts_of(full.feature(name)))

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
            self._warning(),
            self.rules,
        )

    def _warning(self) -> str | None:
        # A few are chance: a shuffle that leaves its Kings alone sometimes exposes all four.
        lost = self.verdicts[Verdict.UNWINNABLE]
        if self.rules.fillers or 2 * self.reversed_losses <= lost:
            return None
        return (
            f"These look reversed. {self.reversed_losses:,} of the {lost:,} lost deals would make "
            "sense if each column were read from its other end. Write the exposed card last."
        )
