"""Writing the files that a site serves. Made to be run by cron, as often as you like."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from ...checker.replay import replay
from ...engine.arguments import DateLike, PathLike, as_flag, as_path, as_whole, optional
from ...engine.errors import BakersDozenError, CheckFailed, InputError, require_range
from ...engine.notation import parse_layout
from ...web.site import site_files
from ..messages import counted, log
from ..store.files import make_folder
from ..store.run import Run
from ..workers.local import local_workers
from .calendar import Calendar, read_calendar
from .candidates import wins_by_id
from .clock import REMEMBERED, When, end_of
from .days import PUBLIC, Day, Pick, days_left, public_day, public_deal
from .ledger import commit, open_calendar, open_run
from .pins import grade_typed_rows
from .pool import MAX_POOL_SIZE, default_size, fill_pool, offered
from .public_folder import PublicFolder
from .schedule import begin_a_day_sooner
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
    is_rehearsal: bool = False


def export(
    run: PathLike,
    to: PathLike,
    *,
    today: DateLike | None = None,
    zone: str = REMEMBERED,
    ahead: int = 0,
    pool_size: int | None = None,
    solutions: PathLike | None = None,
    workers: int | None = None,
    site: bool = False,
) -> Exported:
    """Write each day up to today, `today.json`, the index and the pool into the folder `to`.

    With `site`, the game goes beside them.

    Raises CheckFailed if a deal fails its replay, before anything is written; or if the schedule
    has run out, after the days that it does have are.
    """
    stored, when, public = open_run(run), When.given(today, zone), as_path("to", to)
    solutions, site = optional(as_path, "solutions", solutions), as_flag("site", site)
    ahead, pool_size = as_whole("ahead", ahead), optional(as_whole, "pool_size", pool_size)
    require_range("the days ahead", ahead, 0, MAX_AHEAD)
    require_range("the pool's size", pool_size or 0, 0, MAX_POOL_SIZE)
    _check_folders(stored, public, solutions)
    is_rehearsal = _is_rehearsal(stored, when)
    lock = nullcontext() if is_rehearsal else stored.editing_calendar()
    with local_workers(workers) as executor, lock:
        calendar, folder = open_calendar(stored, when), PublicFolder(public)
        if not calendar.days:
            raise InputError(f"{stored.folder} has no schedule: make one with `schedule`")
        grade_typed_rows(stored, calendar, executor)
        if not calendar.published_through:
            begin_a_day_sooner(stored, calendar, executor)
        seen, day_in_hand = folder.hold_to(calendar), calendar.today
        due = [day for day in calendar.days if (day.date - day_in_hand).days <= ahead]
        calendar.pool_size = default_size(calendar) if pool_size is None else pool_size
        fill_pool(stored, calendar, calendar.pool_size, executor)
        pool = offered(calendar, calendar.pool_size)
        picks = [pick for tier in pool.values() for pick in tier]

        if calendar.published_through and not is_rehearsal:
            last = max([calendar.published_through, *(day.date for day in seen)])
            calendar.late += [day.date for day in due if last < day.date < day_in_hand]
        lines = _replayed_solutions(stored, [*due, *picks])
        files = public_files(calendar, day_in_hand, due, pool, is_rehearsal)
        files = (site_files() if site else {}) | files
        outputs = [(folder, files)]
        if solutions is not None:
            outputs.append((PublicFolder(solutions), _private_files(due, picks, lines)))
        for place, documents in outputs:
            place.refuse_foreign(documents)
        for place, _ in outputs:
            make_folder(place.folder)

        # The ledger goes first: a day may be in it and not yet public, but never the reverse.
        if not is_rehearsal:
            dates = [day.date for day in (*due, *seen) if calendar.on(day.date)]
            calendar.published_through = max(
                filter(None, (*dates, calendar.published_through)), default=None
            )
            commit(stored, calendar)
        _warn(calendar, folder, seen)
        for place, documents in outputs:
            place.write(documents)
        folder.remove_stale(files, min(calendar.days[0].date, day_in_hand + timedelta(1)))
    _check_supply(calendar.days, day_in_hand)
    left = days_left(calendar.days, day_in_hand)
    return Exported(day_in_hand, len(due), len(picks), left, is_rehearsal)


def _is_rehearsal(run: Run, when: When) -> bool:
    calendar = read_calendar(run) if when.today else Calendar()
    calendar.act(when)
    return calendar.today > calendar.real_today


def _warn(calendar: Calendar, folder: PublicFolder, seen: Sequence[Day]) -> None:
    if folder.is_new and any(
        day.order == PUBLIC for day in calendar.days if day.date > calendar.today
    ):
        log.warning(
            "The schedule was made without a secret key, so anyone who knows the seed can "
            "work out its order. See %s in docs/daily.md.",
            KEY_VARIABLE,
        )
    if seen and seen[0].date < calendar.days[0].date:
        log.warning(
            "%s has days from %s that this schedule has forgotten, and could give again. "
            "`schedule --recover` takes them back.",
            folder.folder,
            seen[0].date,
        )


def _check_folders(run: Run, public: Path, solutions: Path | None) -> None:
    if run.folder.resolve().is_relative_to(public.resolve()):
        raise InputError(f"{public}: the public folder may not hold the run, with all its answers")
    if solutions is not None and solutions.resolve().is_relative_to(public.resolve()):
        raise InputError(f"{solutions}: the solutions may not go inside the public folder")


def _replayed_solutions(run: Run, deals: Sequence[Day | Pick]) -> dict[str, str]:
    """Every stored line, played on the very cards that go out. The shortest, by id."""
    wins, best = wins_by_id(run, (deal.id for deal in deals)), {}
    for deal in deals:
        place = f"{deal.date}: {deal.id}" if isinstance(deal, Day) else f"the pool: {deal.id}"
        win = wins.get(deal.id, ())
        lines = [line for line in (deal.solution, *win[2:3], *win[5:]) if line is not None]
        try:
            lines = lines or [_fresh_solution(deal.layout)]
            best[deal.id] = min(lines, key=lambda line: replay(deal.layout, line))
            if deal.solution and deal.solution.count(">") != deal.par:
                raise CheckFailed(f"its par of {deal.par} is not the length of its solution")
        except BakersDozenError as error:
            raise CheckFailed(f"{place}: {error}. Nothing was exported") from None
    return best


def _fresh_solution(layout: str) -> str:
    """For a deal that format 1 chose, where there is no catalog."""
    from ...solver.solve import decide

    result = decide(parse_layout(layout))
    if result.solution is None:
        raise CheckFailed(f"it is {result.verdict}")
    return result.solution


def public_files(
    calendar: Calendar, today: date, due: list[Day], pool: dict[str, list[Pick]], is_rehearsal: bool
) -> dict[str, Any]:
    """The index goes last, so that it never names a file that is not there yet."""
    zone = calendar.zone or "UTC"
    files = {f"{day.date}.json": public_day(calendar.days, day) for day in due}
    tiers = {tier: [public_deal(pick) for pick in picks] for tier, picks in pool.items()}
    files["pool.json"] = {"format": EXPORT_FORMAT, "tiers": tiers}
    files["schema.json"] = json.loads(SCHEMA.read_bytes())
    if f"{today}.json" in files:
        files["today.json"] = files[f"{today}.json"]
    files["index.json"] = {
        "format": EXPORT_FORMAT,
        "zone": zone,
        "today": today.isoformat(),
        "next_day_at": end_of(today, zone).isoformat(),
        "dates": [day.date.isoformat() for day in due],
    }
    if calendar.late:
        files["index.json"]["late"] = [when.isoformat() for when in calendar.late]
    if is_rehearsal:
        files["index.json"]["rehearsal"] = True
    return files


def _private_files(due: list[Day], picks: list[Pick], lines: dict[str, str]) -> dict[str, Any]:
    def answer(deal: Day | Pick) -> dict[str, str]:
        return {"id": deal.id, "layout": deal.layout, "solution": lines[deal.id]}

    files = {f"{day.date}.solution.json": {"date": str(day.date), **answer(day)} for day in due}
    return {**files, "pool.solutions.json": [answer(pick) for pick in picks]}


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
