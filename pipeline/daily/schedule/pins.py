"""An owner chooses a day's deal by `--pin`, or by typing it into schedule.csv."""

from dataclasses import replace
from datetime import date

from ....engine.dealers import is_deal_id, parse_id
from ....engine.errors import InputError, at, quoted
from ....engine.formats.deals import dealt
from ....engine.games import Rules, dealer_problem
from ....engine.messages import log
from ....engine.notation import parse_layout, same_cards
from ...catalog.files.tables import find_rows
from ...workers.jobs import Executor
from .candidates import graded, wins_by_id
from .days import PINNED, Day, Win
from .ledger import Ledger, Pulled
from .reconcile import require_no_repeats
from .run import ScheduledRun
from .stored_lines import catalog_lines


def usable_win(run: ScheduledRun, ledger: Ledger, deal_id: str, layout: str = "") -> Win:
    """Return the catalog's deal, or any dealer's with no solution yet. No solver is loaded."""
    numbered = dealt(deal_id) if is_deal_id(deal_id) else None
    deal_id = numbered.id if numbered else deal_id
    win = wins_by_id(run, [deal_id]).get(deal_id)
    if win is None:
        screened = (
            find_rows(run.verdicts, ("id", "verdict"), [deal_id]) if run.verdicts.exists() else {}
        )
        if screened:
            raise InputError(f"{deal_id} is not in the catalog: it is {screened[deal_id][1]}")
        if numbered is None:
            raise InputError(f"{quoted(deal_id)} is not in the catalog, and is no dealer's id")
        if problem := dealer_problem(ledger.run_rules, parse_id(deal_id).dealers_name):
            raise InputError(problem)
        win = Win(deal_id, numbered.position.layout, None)
    catalog_lines(run, win, win.layout, ledger.rules)
    if layout not in ("", win.layout):
        raise InputError(f"its layout is not that of {deal_id}: leave that cell blank")

    public: list[Day | Pulled] = [*ledger.published_days, *ledger.pulled]
    barred = {
        same_cards(ban.layout): "is banned" for ban in wins_by_id(run, ledger.banned).values()
    }
    barred |= {same_cards(pick.layout): "is in the public pool" for pick in ledger.pool}
    barred |= {same_cards(d.layout): f"was given on {d.date}" for d in public}
    if cause := barred.get(same_cards(win.layout)):
        raise InputError(f"{deal_id} {cause}")
    if deal_id in ledger.banned:
        raise InputError(f"{deal_id} is banned")
    return win


def pinned_day(when: date, win: Win, rules: Rules, executor: Executor) -> Day:
    if win.solution is None:
        from ....solver.solve import decide

        result = decide(parse_layout(win.layout).under(rules))
        if result.solution is None:
            raise InputError(f"{win.id} is {result.verdict}")
        win = win._replace(solution=result.solution)
    return Day.of(when, graded([win], rules, executor)[0], PINNED)


def grade_typed_rows(run: ScheduledRun, ledger: Ledger, executor: Executor) -> None:
    typed = [day for day in ledger.days if not day.tier]
    for day in typed:
        with at(f"{run.plan}: {day.date}"):
            win = usable_win(run, ledger, day.id, day.layout)
            new = pinned_day(day.date, win, ledger.rules, executor)
        ledger.put(replace(new, notes=day.notes))
        log.info(
            "%s was edited to %s, which is %s, with par %d.", day.date, new.id, new.tier, new.par
        )
    if typed:
        with at(run.plan):
            require_no_repeats(ledger)
