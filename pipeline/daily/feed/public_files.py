"""Make the content of each exported file."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ....engine.games import Rules
from ....web.brand import Brand
from ....web.site import RunCounts, site_files
from ..schedule.clock import end_of
from ..schedule.days import Day, Pick
from ..schedule.ledger import Ledger
from .public_folder import DAYS

SCHEMA = Path(__file__).with_name("export.schema.json")
EXPORT_FORMAT = 1  # sites read this, so it does not follow the format of a run


def public_deal(deal: Day | Pick) -> dict[str, Any]:
    """Return all that a player may know of a deal."""
    columns = [column.split() for column in deal.layout.split("/")]
    return {"id": deal.id, "columns": columns, "tier": deal.tier, "par": deal.par}


def public_day(ledger: Ledger, day: Day) -> dict[str, Any]:
    dated = {"date": day.date.isoformat(), "number": ledger.number_of(day.date)}
    return dated | public_deal(day) | {"shortest": day.shortest} | ledger.rules.as_json()


def game_files(ledger: Ledger, brand: Brand) -> dict[str, bytes]:
    """Return the game's files. Its counts are the ledger's, so a backup gives the same page."""
    source = ledger.source
    counts = RunCounts(source.deals, ledger.wins, ledger.losses) if source else None
    return site_files(brand, counts, all(_is_usual(deal.layout) for deal in ledger.deals))


def _is_usual(layout: str) -> bool:
    """Return whether a deal has 13 columns of four, with no King over another rank."""
    columns = ([card[0] for card in column.split()] for column in layout.split("/"))
    return all(len(ranks) == 4 and "K" not in ranks[ranks.count("K") :] for ranks in columns)


def public_files(
    ledger: Ledger, due: Sequence[Day], pool: Mapping[str, list[Pick]]
) -> dict[str, Any]:
    """Return the feed's files. The index is last, so it never names a file that is not there."""
    files: dict[str, Any] = {f"{day.date}.json": public_day(ledger, day) for day in due}
    tiers = {tier: [public_deal(pick) for pick in picks] for tier, picks in pool.items()}
    files[DAYS] = {day.date.isoformat(): day.id for day in due}
    files["pool.json"] = {"format": EXPORT_FORMAT, **ledger.rules.as_json(), "tiers": tiers}
    files["schema.json"] = json.loads(SCHEMA.read_bytes())
    if f"{ledger.today}.json" in files:
        files["today.json"] = files[f"{ledger.today}.json"]
    files["index.json"] = _index(ledger, due)
    return files


def _index(ledger: Ledger, due: Sequence[Day]) -> dict[str, Any]:
    zone = ledger.zone or "UTC"
    index = {
        "format": EXPORT_FORMAT,
        **ledger.rules.as_json(),
        "zone": zone,
        "today": ledger.today.isoformat(),
        "next_day_at": end_of(ledger.today, zone).isoformat(),
        "dates": [day.date.isoformat() for day in due],
    }
    if ledger.late:
        index["late"] = [when.isoformat() for when in ledger.late]
    if ledger.pulled_ids:
        index["pulled"] = ledger.pulled_ids
    return index


def as_rehearsal(files: Mapping[str, Any]) -> dict[str, Any]:
    """Mark the files as a rehearsal. The index is first, so no crash leaves one looking public."""
    others = {name: content for name, content in files.items() if name != "index.json"}
    return {"index.json": files["index.json"] | {"rehearsal": True}, **others}


def solution_files(
    due: Sequence[Day], picks: Sequence[Pick], lines: Mapping[str, str], rules: Rules
) -> dict[str, Any]:
    def answer(deal: Day | Pick) -> dict[str, Any]:
        return {"id": deal.id, "layout": deal.layout, "solution": lines[deal.id], **rules.as_json()}

    files = {f"{day.date}.solution.json": {"date": str(day.date), **answer(day)} for day in due}
    return {**files, "pool.solutions.json": [answer(pick) for pick in picks]}
