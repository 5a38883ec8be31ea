"""Keep counts over a log. They grow with the deals that were played, and not with the games."""

from collections import Counter
from typing import Any

import polars as pl

from .judging import LOST, REFUSED, WON

_REFUSALS_KEPT = 20
_DEAL = ("deal", "tier", "date")
_COUNTS = ("games", "won", "lost", "won_with_hints")


class Totals:
    def __init__(self) -> None:
        self.results = Counter[str]()
        self.first_refusals: list[dict[str, Any]] = []

        # Of the games that were not refused. A deal is its id, or else its layout.
        keys = {"deal": pl.String, "tier": pl.String, "date": pl.Date}
        self.by_deal = pl.DataFrame(schema=keys | dict.fromkeys(_COUNTS, pl.Int64))

        # Each counts the values of the column with that name.
        self.values = {
            name: Counter[int]()
            for name in (
                "lost_at",
                "losing_kind",
                "losing_breaks",
                "earlier_kind",
                "earlier_breaks",
            )
        }

    def add(self, games: pl.DataFrame) -> None:
        self.results.update(dict(games["result"].value_counts().iter_rows()))
        for name, counts in self.values.items():
            counts.update(dict(games[name].drop_nulls().value_counts().iter_rows()))

        is_refused = pl.col("result") == REFUSED
        refusals = games.filter(is_refused).select("line", "id", "player", "problem")
        self.first_refusals += refusals.head(_REFUSALS_KEPT - len(self.first_refusals)).to_dicts()

        is_won = pl.col("result") == WON
        fresh = games.filter(~is_refused).select(
            deal=pl.coalesce("id", "layout"),
            tier="tier",
            date="date",
            games=pl.lit(1),
            won=is_won,
            lost=pl.col("result") == LOST,
            won_with_hints=is_won & (pl.col("hints").fill_null(0) > 0),
        )
        both = pl.concat([self.by_deal, fresh.cast(self.by_deal.schema)])
        self.by_deal = both.group_by(_DEAL).sum()
