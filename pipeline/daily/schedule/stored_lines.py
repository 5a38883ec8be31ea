"""Replay the solutions that the ledger and the catalog hold, before anything rests on them."""

from collections.abc import Sequence

from ....checker.replay import replay
from ....engine.errors import BakersDozenError, CheckFailed
from ....engine.games import Rules
from ....engine.notation import parse_layout
from ...catalog.files.tables import read_rows
from .days import Day, GradedDeal, Win
from .run import ScheduledRun


def _label(deal: Day | GradedDeal) -> str:
    return f"{deal.date}: {deal.id}" if isinstance(deal, Day) else f"the pool: {deal.id}"


def ledger_lines(run: ScheduledRun, deal: Day | GradedDeal, rules: Rules) -> list[str]:
    """Return the deal's stored solution, if it has one. It must win, in par."""
    if deal.solution is None:
        return []
    try:
        if replay(deal.layout, deal.solution, rules) != deal.par:
            raise CheckFailed(f"its par of {deal.par} is not the length of its solution")
    except BakersDozenError as error:
        raise CheckFailed(f"{run.ledger}: {_label(deal)}: {error}") from None
    return [deal.solution]


def catalog_lines(run: ScheduledRun, win: Win, layout: str, rules: Rules) -> list[str]:
    """Return the solutions in a row of the catalog. Each must win with these cards."""
    lines = [line for line in (win.solution, win.short_solution) if line is not None]
    try:
        for line in lines:
            replay(layout, line, rules)
    except BakersDozenError as error:
        ids = (row[0] for row in read_rows(run.catalog, ("id",)))
        number = next(number for number, each in enumerate(ids, 1) if each == win.id)
        raise CheckFailed(f"{run.catalog}: row {number:,} ({win.id}): {error}") from None
    return lines


def best_lines(
    run: ScheduledRun, deals: Sequence[Day | GradedDeal], wins: dict[str, Win], rules: Rules
) -> dict[str, str]:
    """Replay every stored line on the very cards that go out, and return the shortest by id."""
    best = {}
    for deal in deals:
        lines = ledger_lines(run, deal, rules)
        try:
            if deal.id in wins:
                lines += catalog_lines(run, wins[deal.id], deal.layout, rules)
            best[deal.id] = min(
                lines or [_fresh_line(deal, rules)], key=lambda line: line.count(">")
            )
        except CheckFailed as error:
            raise CheckFailed(f"{_label(deal)}: {error}") from None
    return best


def _fresh_line(deal: Day | GradedDeal, rules: Rules) -> str:
    """Solve a deal that has no stored solution, such as one that `--recover` took back."""
    from ....solver.solve import decide

    result = decide(parse_layout(deal.layout).under(rules))
    if result.solution is None:
        raise CheckFailed(f"it is {result.verdict}")
    return result.solution
