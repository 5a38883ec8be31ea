"""Add up a log's games, and give the findings of plays.json. Too few games show nothing."""

import itertools
from collections import Counter
from statistics import NormalDist
from typing import Any

from ...engine.games import Rules
from ...reports.intervals import FEWEST_DEALS, rounded, share_interval
from ...reports.statistics import CONFIDENCE, wilson_interval
from ...reports.tally import quantile
from ...solver.grading.tiers import TIERS
from ...solver.habits.names import HABIT_BITS, HABITS, KINDS
from ..store.frames import pl
from .flags import FLAGS, IS_ON_A_DAILY, NOT_RANKED
from .judging import LOST, REFUSED, RESULTS, WON

PLAYS_FORMAT = 1
FEWEST_GAMES = 20  # for a tier, a day, a deal, or the moves that lose
_MOST_DEALS_LISTED = 10
_ROWS_LISTED = 20  # of the refused games, the flagged ones, and each kind of unranked win
_DEAL = ("deal", "tier", "date")
_COUNTS = ("games", "won", "lost", "won_with_hints")
_OF_LOSSES = ("lost_at", "losing_kind", "losing_breaks", "earlier_kind", "earlier_breaks")

Json = dict[str, Any]


class Totals:
    """Totals grow with the deals that were played, and not with the games."""

    def __init__(self) -> None:
        self.results = Counter[str]()
        self.first_refusals: list[Json] = []
        self.first_flagged: list[Json] = []
        self.left_out = Counter[str]()  # the games that are flagged, and the other custom ones
        self.flags = Counter[str]()
        self.daily_games = 0
        self.not_ranked = Counter[str]()
        self.first_not_ranked: dict[str, list[Json]] = {reason: [] for reason in NOT_RANKED}

        # The rest is of the games that count.
        self.counted = Counter[str]()
        keys = {"deal": pl.String, "tier": pl.String, "date": pl.Date}
        self.by_deal = pl.DataFrame(schema=keys | dict.fromkeys(_COUNTS, pl.Int64))

        # Each counts the values of the column with that name.
        self.values = {name: Counter[int]() for name in _OF_LOSSES}

    def add(self, games: pl.DataFrame) -> None:
        self.results.update(dict(games["result"].value_counts().iter_rows()))
        is_refused, is_flagged = pl.col("result") == REFUSED, pl.col("flags").is_not_null()
        refusals = games.filter(is_refused).select("line", "id", "player", "problem")
        self.first_refusals += refusals.head(_ROWS_LISTED - len(self.first_refusals)).to_dicts()
        flagged = games.filter(is_flagged).select("line", "id", "player", "result", "flags")
        self.first_flagged += flagged.head(_ROWS_LISTED - len(self.first_flagged)).to_dicts()
        self.flags.update(games.select(FLAGS).sum().row(0, named=True))
        self.daily_games += len(games.filter(IS_ON_A_DAILY))
        for reason, listed in self.first_not_ranked.items():
            wins = games.filter(not_ranked=reason).select("line", "id", "player", "moves")
            self.not_ranked[reason] += len(wins)
            listed += wins.head(_ROWS_LISTED - len(listed)).to_dicts()

        counted = games.filter("is_counted")
        custom = len(games) - len(refusals) - len(flagged) - len(counted)
        self.left_out.update(flagged=len(flagged), custom=custom)
        self._count(counted)

    def _count(self, games: pl.DataFrame) -> None:
        self.counted.update(dict(games["result"].value_counts().iter_rows()))
        for name, counts in self.values.items():
            counts.update(dict(games[name].drop_nulls().value_counts().iter_rows()))

        is_won = pl.col("result") == WON
        fresh = games.select(
            deal="id",
            tier="tier",
            date="date",
            games=pl.lit(1),
            won=is_won,
            lost=pl.col("result") == LOST,
            won_with_hints=is_won & (pl.col("hints").fill_null(0) > 0),
        )
        both = pl.concat([self.by_deal, fresh.cast(self.by_deal.schema)])
        self.by_deal = both.group_by(_DEAL).sum()


def findings_of(totals: Totals, leaders: Json | None, rules: Rules) -> Json:
    tiers = [_tier_rate(tier, totals.by_deal.filter(pl.col("tier") == tier)) for tier in TIERS]
    measured = [tier for tier in tiers if tier["interval"]]
    return {
        "format": PLAYS_FORMAT,
        **rules.as_json(),
        "games": totals.results.total(),
        "results": {result: totals.results[result] for result in RESULTS},
        "counted": {result: totals.counted[result] for result in RESULTS if result != REFUSED},
        "left_out": {cause: totals.left_out[cause] for cause in ("flagged", "custom")},
        "flags": {flag: totals.flags[flag] for flag in FLAGS},
        "leaders": leaders,
        "daily_games": totals.daily_games,
        "not_ranked": {
            reason: {"wins": totals.not_ranked[reason], "first": listed}
            for reason, listed in totals.first_not_ranked.items()
        },
        "needs": {"games": FEWEST_GAMES, "deals": FEWEST_DEALS},
        "tiers": tiers,
        "order": _order(measured),
        "days": _day_rates(totals.by_deal),
        "out_of_place": _out_of_place(totals.by_deal, measured),
        "losing_moves": _losing_moves(totals.values, rules),
        "first_refusals": totals.first_refusals,
        "first_flagged": totals.first_flagged,
    }


def _rate(won: int, games: int) -> Json:
    return {"games": games, "won": won, "rate": round(won / games, 6) if games else None}


def _tier_rate(tier: str, deals: pl.DataFrame) -> Json:
    won, games = deals["won"].to_list(), deals["games"].to_list()
    has_enough_games = sum(games) >= FEWEST_GAMES
    interval = share_interval(won, games) if has_enough_games else None
    lack = "deals" if has_enough_games else "games"
    return {
        "tier": tier,
        "deals": len(deals),
        **_rate(sum(won), sum(games)),
        "interval": rounded(interval),
        "too_few": None if interval else lack,
        "lost": deals["lost"].sum(),
        "won_with_hints": deals["won_with_hints"].sum(),
    }


def _day_rates(deals: pl.DataFrame) -> list[Json]:
    days = []
    for day in deals.drop_nulls("date").sort("date").iter_rows(named=True):
        won, games = day["won"], day["games"]
        interval = wilson_interval(won, games) if games >= FEWEST_GAMES else None
        named = {"date": day["date"].isoformat(), "id": day["deal"], "tier": day["tier"]}
        days.append({**named, **_rate(won, games), "interval": rounded(interval)})
    return days


def _comparison(easier: Json, harder: Json) -> str:
    """Return whether two tiers are in order. They differ only if their intervals do not meet."""
    if harder["interval"][1] < easier["interval"][0]:
        return "right"
    if easier["interval"][1] < harder["interval"][0]:
        return "wrong"
    return "unclear"


def _order(tiers: list[Json]) -> Json:
    """Judge the tiers' order. It is right if every pair's is, and wrong if any pair's is."""
    pairs = [
        {"easier": easier["tier"], "harder": harder["tier"], "order": _comparison(easier, harder)}
        for easier, harder in itertools.combinations(tiers, 2)
    ]
    found = {pair["order"] for pair in pairs}
    if not pairs:
        verdict = "too_few_games"
    elif "wrong" in found:
        verdict = "wrong"
    elif "unclear" in found:
        verdict = "unclear"
    else:
        verdict = "right"
    return {"verdict": verdict, "pairs": pairs}


def _out_of_place(deals: pl.DataFrame, tiers: list[Json]) -> Json:
    """List the deals that are clearly unlike their tier and nearer another, furthest first."""
    by_name = {tier["tier"]: tier for tier in tiers}
    tested = deals.filter(pl.col("games") >= FEWEST_GAMES, pl.col("tier").is_in(list(by_name)))
    # Among many deals some look odd by luck, so the chance of error is shared out among them.
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(len(tested), 1))
    found = []
    for deal in tested.sort("deal").iter_rows(named=True):
        rate, own = _rate(deal["won"], deal["games"]), by_name[deal["tier"]]
        low, high = wilson_interval(deal["won"], deal["games"], z)
        gap = max(low - own["rate"], own["rate"] - high)
        _, nearest = min((abs(tier["rate"] - rate["rate"]), tier["tier"]) for tier in tiers)
        if gap > 0 and nearest != own["tier"]:
            named = {"id": deal["deal"], "date": deal["date"] and deal["date"].isoformat()}
            place = {"tier": own["tier"], "tier_rate": own["rate"], "plays_like": nearest}
            found.append((gap, {**named, **rate, "interval": rounded((low, high)), **place}))
    found.sort(key=lambda each: -each[0])
    return {"tested": len(tested), "deals": [deal for _, deal in found[:_MOST_DEALS_LISTED]]}


def _losing_moves(values: dict[str, Counter[int]], rules: Rules) -> Json:
    """Count each kind and habit among the losing moves, and among earlier, harmless ones."""

    def breaking(habit: int, masks: Counter[int]) -> int:
        return sum(count for mask, count in masks.items() if mask & HABIT_BITS[habit])

    kinds = {
        name: {"losing": values["losing_kind"][kind], "earlier": values["earlier_kind"][kind]}
        for kind, name in enumerate(KINDS)
    }
    habits = {
        name: {
            "losing": breaking(habit, values["losing_breaks"]),
            "earlier": breaking(habit, values["earlier_breaks"]),
        }
        for habit, name in enumerate(HABITS)
    }
    return {
        "losing": values["lost_at"].total(),
        "earlier": values["earlier_kind"].total(),
        "median_move": quantile(values["lost_at"], 0.5) if values["lost_at"] else None,
        "kinds": kinds if rules.allow_only_our_moves else {},
        "habits_broken": habits if rules.allow_only_our_moves else {},
    }
