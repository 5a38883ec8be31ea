"""The commands of the daily challenge."""

import signal
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ...engine.errors import InputError, shown
from ..defaults import DEFAULT_DAYS, DEFAULT_PORT
from ..messages import counted
from .options import KeyFile, RunFolder, Start, Today, Workers, Zone, date_option

_DEFAULT_MIN_DAYS = 30


def schedule(
    run: RunFolder,
    start: Start = None,
    days: Annotated[
        int | None, typer.Option(help=f"The whole length.  [default: as it is, or {DEFAULT_DAYS}]")
    ] = None,
    curve: Annotated[
        str | None,
        typer.Option(help="Seven tiers, Monday first, joined by commas. It is remembered."),
    ] = None,
    key_file: KeyFile = None,
    replace: Annotated[date | None, date_option("Give this future date another deal.")] = None,
    ban: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Never use this deal again.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; exit 1 if too few days remain.")
    ] = False,
    min_days: Annotated[
        int | None, typer.Option(help=f"For --check.  [default: {_DEFAULT_MIN_DAYS}]")
    ] = None,
    today: Today = None,
    zone: Zone = "UTC",
    workers: Workers = None,
) -> None:
    """Make, extend, amend or check the daily schedule."""
    from ..daily.clock import today_in
    from ..daily.schedule import check_schedule, schedule
    from ..daily.schedule_file import days_left

    today = today or today_in(zone)
    if check:
        if any(option is not None for option in (start, days, curve, replace, ban or None)):
            raise InputError("--check changes nothing: leave out the options that would")
        left = check_schedule(run, _DEFAULT_MIN_DAYS if min_days is None else min_days, today=today)
        print(f"{counted(left, 'day')} of schedule left.")
        return
    if min_days is not None:
        raise InputError("--min-days goes with --check")
    given = schedule(
        run,
        days=days,
        start=start,
        curve=curve,
        key_file=key_file,
        replace=replace,
        ban=ban or (),
        today=today,
        workers=workers,
    )
    print(
        f"{counted(len(given), 'day')} scheduled, from {given[0].date} to {given[-1].date}. "
        f"{days_left(given, today):,} left."
    )


def export(
    run: RunFolder,
    to: Annotated[Path, typer.Option(metavar="DIR", help="The public folder.")],
    today: Today = None,
    zone: Zone = "UTC",
    ahead: Annotated[int, typer.Option(help="Also write this many days after today.")] = 0,
    pool_size: Annotated[
        int | None, typer.Option(help="New games to offer in each tier.  [default: up to 50]")
    ] = None,
    solutions: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A private folder for the solutions.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Write the files that a site serves: each day up to today, and a pool."""
    from ..daily.export import export

    done = export(
        run,
        to,
        today=today,
        zone=zone,
        ahead=ahead,
        pool_size=pool_size,
        solutions=solutions,
        workers=workers,
    )
    print(
        f"{shown(str(to))}: {counted(done.days, 'day')} and "
        f"a pool of {counted(done.pool, 'deal')}. "
        f"Today is {done.today}, with {counted(done.days_left, 'day')} of schedule left."
    )


def play(
    run: Annotated[
        Path | None, typer.Argument(metavar="[RUN]", help="Without one, a few deals are screened.")
    ] = None,
    port: Annotated[int, typer.Option(help="On 127.0.0.1; 0 for any free one.")] = DEFAULT_PORT,
    today: Today = None,
    zone: Zone = "UTC",
) -> None:
    """Play in a browser."""
    from ..play.server import play

    def announce(address: str) -> None:
        # From here Ctrl-C should unwind, which removes the run that `play` may have made.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        print(f"Play at {address}", flush=True)

    play(run, port=port, today=today, zone=zone, on_ready=announce)
    raise typer.Abort  # only Ctrl-C ends the server


COMMANDS = (schedule, export, play)
