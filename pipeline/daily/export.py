"""Writing the files that a site serves. Made to be run by cron, as often as you like."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from ...checker.replay import replay
from ...engine.arguments import DateLike, PathLike, as_path, as_whole, optional
from ...engine.errors import BakersDozenError, CheckFailed, InputError, require_range
from ..messages import counted, log
from ..store.files import make_folder, remove_leftovers, write_json, write_text
from ..store.run import Run
from ..store.tables import column_names, find_rows
from ..workers.local import local_workers
from .calendar import Pick, read_calendar, read_days, write_calendar
from .clock import given_or_today, today_in
from .pool import MAX_POOL_SIZE, fill_pool
from .schedule_file import PUBLIC, Day, days_left
from .secret import KEY_VARIABLE

SCHEMA = Path(__file__).with_name("export.schema.json")
EXPORT_FORMAT = 1  # sites read this, so it does not follow the format of a run
MAX_AHEAD = 366
_FEW_DAYS = 14


@dataclass(frozen=True)
class Exported:
    today: date
    days: int
    pool: int
    days_left: int


def public_deal(deal: Day | Pick) -> dict[str, Any]:
    """All that a player may know of a deal."""
    dated = {"date": deal.date.isoformat()} if isinstance(deal, Day) else {}
    columns = [column.split() for column in deal.layout.split("/")]
    return {**dated, "id": deal.id, "columns": columns, "tier": deal.tier, "par": deal.par}


def export(
    run: PathLike,
    to: PathLike,
    *,
    today: DateLike | None = None,
    zone: str = "UTC",
    ahead: int = 0,
    pool_size: int | None = None,
    solutions: PathLike | None = None,
    workers: int | None = None,
) -> Exported:
    """Write each day up to today, `today.json`, the index and the pool into the folder `to`.

    Raises CheckFailed if a deal fails its replay, before anything is written; or if the schedule
    has run out, after the days that it does have are.
    """
    stored, public, real_today = Run.open(run), as_path("to", to), today_in(zone)
    today, solutions = given_or_today(today, zone), optional(as_path, "solutions", solutions)
    ahead, pool_size = as_whole("ahead", ahead), optional(as_whole, "pool_size", pool_size)
    require_range("the days ahead", ahead, 0, MAX_AHEAD)
    require_range("the pool's size", pool_size or 0, 0, MAX_POOL_SIZE)
    _check_folders(stored, public, solutions)
    with local_workers(workers) as executor, stored.editing_calendar():
        calendar = read_calendar(stored)
        days = read_days(stored, calendar)
        if not days:
            raise InputError(f"{stored.folder} has no schedule: make one with `schedule`")
        due = [day for day in days if (day.date - today).days <= ahead]
        pool = fill_pool(stored, calendar, days, pool_size, executor)
        picks = [pick for tier in pool.values() for pick in tier]
        lines = _replayed_solutions(stored, [*due, *picks])
        for folder in filter(None, (public, solutions)):
            make_folder(folder)

        # A rehearsal with a later --today publishes nothing, and so fixes no later date.
        published = [day.date for day in due if day.date <= real_today + timedelta(ahead)]
        if published:
            calendar.published_through = max(published[-1], calendar.published_through or date.min)
        calendar.last_date = days[-1].date
        write_calendar(stored, calendar)

        if not (public / "index.json").exists() and any(day.order == PUBLIC for day in days):
            log.warning(
                "The schedule was made without a secret key, so anyone who knows the seed can "
                "work out its order. See %s in docs/daily.md.",
                KEY_VARIABLE,
            )
        _write_public(public, days, due, pool, today, zone)
        if solutions is not None:
            _write_private(solutions, due, picks, lines)
    _check_supply(days, today)
    return Exported(today, len(due), len(picks), days_left(days, today))


def _check_folders(run: Run, public: Path, solutions: Path | None) -> None:
    if run.folder.resolve().is_relative_to(public.resolve()):
        raise InputError(f"{public}: the public folder may not hold the run, with all its answers")
    if solutions is not None and solutions.resolve().is_relative_to(public.resolve()):
        raise InputError(f"{solutions}: the solutions may not go inside the public folder")


def _replayed_solutions(run: Run, deals: Sequence[Day | Pick]) -> dict[str, str]:
    """The catalog's lines, played on the very cards that go out. The shortest, by id."""
    short = ("short_solution",) if "short_solution" in column_names(run.catalog) else ()
    rows = find_rows(run.catalog, ("id", "solution", *short), (deal.id for deal in deals))
    best = {}
    for deal in deals:
        place = f"{deal.date}: {deal.id}" if isinstance(deal, Day) else f"the pool: {deal.id}"
        lines = [line for line in rows.get(deal.id, ())[1:] if line is not None]
        try:
            if not lines:
                raise CheckFailed(f"it is not in {run.catalog}")
            best[deal.id] = min(lines, key=lambda line: replay(deal.layout, line))
        except BakersDozenError as error:
            raise CheckFailed(f"{place}: {error}. Nothing was exported") from None
    return best


def _write_public(
    folder: Path,
    days: list[Day],
    due: list[Day],
    pool: dict[str, list[Pick]],
    today: date,
    zone: str,
) -> None:
    """The index goes last, so that it never names a file that is not there yet."""
    remove_leftovers(folder, r"(\d{4}-\d\d-\d\d|pool|schema|today|index)\.json")
    for day in due:
        write_json(folder / f"{day.date}.json", public_deal(day))
    offered = {tier: [public_deal(pick) for pick in picks] for tier, picks in pool.items()}
    write_json(folder / "pool.json", {"format": EXPORT_FORMAT, "tiers": offered})
    write_text(folder / "schema.json", SCHEMA.read_text(encoding="utf-8"))
    current = next((day for day in due if day.date == today), None)
    if current:
        write_json(folder / "today.json", public_deal(current))
    index = {"format": EXPORT_FORMAT, "zone": zone, "today": today.isoformat()}
    write_json(folder / "index.json", {**index, "dates": [day.date.isoformat() for day in due]})

    # A stale today.json would repeat a puzzle, and a rehearsal may have left later days.
    stale = [f"{day.date}.json" for day in days[len(due) :]] + ([] if current else ["today.json"])
    for name in stale:
        (folder / name).unlink(missing_ok=True)


def _write_private(folder: Path, due: list[Day], picks: list[Pick], lines: dict[str, str]) -> None:
    def answer(deal: Day | Pick) -> dict[str, str]:
        return {"id": deal.id, "layout": deal.layout, "solution": lines[deal.id]}

    for day in due:
        write_json(
            folder / f"{day.date}.solution.json", {"date": day.date.isoformat(), **answer(day)}
        )
    write_json(folder / "pool.solutions.json", [answer(pick) for pick in picks])


def _check_supply(days: list[Day], today: date) -> None:
    left = days_left(days, today)
    if not left:
        raise CheckFailed(
            f"the schedule ran out on {days[-1].date}: extend it with `schedule --days`"
        )
    if today < days[0].date:
        log.warning("There is no today.json yet: the schedule starts on %s.", days[0].date)
    elif left < _FEW_DAYS:
        log.warning(
            "Only %s of schedule left: extend it with `schedule --days`.", counted(left, "day")
        )
