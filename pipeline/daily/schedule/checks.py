"""Check a run's schedule and pool against its ledger and its catalog."""

from ....engine.dealers import is_deal_id
from ....engine.errors import InputError
from ...catalog.checks.findings import Findings
from ...catalog.checks.rows import layout_problem, solution_problem
from .candidates import wins_by_id
from .days import Day, Pick
from .editing import open_ledger
from .ledger import Ledger
from .pins import usable_win
from .run import ScheduledRun


def check_ledger(run: ScheduledRun, findings: Findings) -> None:
    ledger = open_ledger(run)
    places: list[tuple[str, Day | Pick]] = [(f"{run.plan}: {d.date}", d) for d in ledger.days]
    places += [(f"{run.ledger}: pool", pick) for pick in ledger.pool]
    wins = wins_by_id(run, (deal.id for _, deal in places))
    pooled = {p.id for p in ledger.pool}
    for place, deal in places:
        if not deal.tier:  # typed in, and not yet graded
            try:
                usable_win(run, ledger, deal.id, deal.layout)
            except InputError as error:
                findings.add(place, str(error))
            continue
        if isinstance(deal, Day) and deal.id in pooled:
            findings.add(place, f"{deal.id} is in the public pool too")
        if deal.solution is not None:
            findings.add(place, solution_problem(deal.layout, deal.solution, deal.par))
        if deal.id in wins:
            is_same = wins[deal.id].layout == deal.layout
            findings.add(place, None if is_same else f"its layout is not that of {deal.id}")
        elif _may_be_from_elsewhere(deal, ledger):
            findings.add(place, layout_problem(deal.id, deal.layout, findings))
        else:
            findings.add(place, f"{deal.id} is not in the catalog")


def _may_be_from_elsewhere(deal: Day | Pick, ledger: Ledger) -> bool:
    """Return whether a pin, `--keep-days` or `--recover` may have brought this deal in."""
    return is_deal_id(deal.id) or isinstance(deal, Pick) or ledger.is_published(deal.date)
