"""census.parquet counts the wins by their nodes, and has a row for each other deal.

So that the hardest deals can be named, a win has a row of its own too if it is among the costliest,
or took COSTLY_NODES.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....engine.games import Rules
from ....reports.tally import Tally, costliest_rows, counts_of
from ....solver.verdict import SOLVER_REVISION, Verdict
from ..columns import dealt_layouts, texts_in
from .losses import loss_lines
from .pieces import encode_piece, read_piece, write_piece
from .tables import has_verdict, parts_of, rows_of, schema_of, table_with, with_verdict

COSTLY_NODES = 100_000

_LINES_AT_ONCE = 1000
_COLUMNS = ("id", "verdict", "nodes", "deals", "proof", "revision")


@dataclass
class Counts:
    """These count some of one dealer's deals. A file counts all from the first on, with no gap."""

    rules: Rules
    wins: Counter[int] = field(default_factory=Counter)  # by nodes
    _others: list[pa.Table] = field(default_factory=list)

    @property
    def others(self) -> pa.Table:
        return pa.concat_tables([schema_of(_COLUMNS).empty_table(), *self._others])

    @property
    def verdicts(self) -> Counter[str]:
        return Counter({Verdict.WINNABLE.value: self.wins.total()}) + Counter(
            counts_of(self.others["verdict"])
        )

    def add(self, other: "Counts") -> None:
        self.wins.update(other.wins)
        self._others += other._others

    def keeping(self, others: pa.Table) -> "Counts":
        return Counts(self.rules, self.wins, [others])

    def ids(self, verdict: str) -> list[str]:
        return texts_in(with_verdict(self._in_order(), Verdict(verdict))["id"])

    def by_cost(self) -> pa.Table:
        """Return the `id`, `verdict` and `nodes` of the costliest deals, from the most nodes.

        It ends where a win with no id would come next. An earlier release named fewer wins.
        """
        rows = self._in_order().select(["id", "verdict", "nodes"])
        named = rows.filter(pc.greater_equal(rows["nodes"], max(self.wins, default=0)))
        return named.sort_by([("nodes", "descending")])

    def loss_lines(self) -> Iterator[bytes]:
        for batch in self._in_order().to_batches(_LINES_AT_ONCE):
            rows = pa.Table.from_batches([batch])
            yield loss_lines(rows.append_column("layout", dealt_layouts(rows["id"])), self.rules)

    def tally(self) -> Tally:
        tally, others = Tally(self.rules), self.others
        tally.verdicts = self.verdicts
        for verdict, counts in tally.nodes.items():
            counts.update(counts_of(with_verdict(others, verdict)["nodes"]))
        tally.nodes[Verdict.WINNABLE].update(self.wins)
        tally.losses_proved = len(others) - others["proof"].null_count
        tally.add_costs(self.by_cost())
        return tally

    def write(self, path: Path) -> None:
        cheap_wins, others = _without_cheap_wins(self._in_order())
        self.wins.update(cheap_wins)
        self._others = [others]
        nodes = sorted(self.wins)
        wins = table_with(
            _COLUMNS,
            len(nodes),
            verdict=Verdict.WINNABLE.value,
            nodes=pa.array(nodes, pa.int64()),
            deals=pa.array([self.wins[each] for each in nodes], pa.int64()),
        )
        write_piece(path, encode_piece(pa.concat_tables([wins, self.others]), self.rules))

    def _in_order(self) -> pa.Table:
        """Return the rows by their deals' numbers. A shorter id has a smaller number."""
        others = self.others
        keys = pa.table({"length": pc.binary_length(others["id"]), "id": others["id"]})
        return others.take(
            pc.sort_indices(keys, [(name, "ascending") for name in ("length", "id")])
        )


def _without_cheap_wins(rows: pa.Table) -> tuple[Counter[int], pa.Table]:
    """Count, by their nodes, the wins that need no row. Return those counts, and the other rows."""
    won = np.flatnonzero(has_verdict(rows, Verdict.WINNABLE))
    wins = rows.select(["nodes"]).take(won)
    is_cheap = np.zeros(len(rows), bool)
    is_cheap[won] = np.asarray(wins["nodes"]) < COSTLY_NODES
    is_cheap[won[costliest_rows(wins)]] = False
    return Counter(counts_of(rows["nodes"].filter(is_cheap))), rows.filter(~is_cheap)


def counts_in(results: pa.Table, rules: Rules) -> Counts:
    cheap_wins, others = _without_cheap_wins(results)
    others = table_with(
        _COLUMNS, len(others), **parts_of(others), deals=1, revision=SOLVER_REVISION
    )
    return Counts(rules, cheap_wins, [others])


def read_counts(path: Path, rules: Rules) -> Counts:
    rows = read_piece(path, _COLUMNS, rules)
    wins = rows.filter(rows["id"].is_null())
    others = rows.filter(rows["id"].is_valid())
    by_nodes = dict(rows_of(wins.select(["nodes", "deals"])))
    return Counts(rules, Counter(by_nodes), [others])
