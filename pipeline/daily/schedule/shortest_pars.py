"""Prove the par of the days that are not yet public."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ....engine.errors import CheckFailed
from ....engine.messages import amount, log
from ....engine.notation import parse_layout
from ...catalog.files.tables import WIN_COLUMNS, rows_of, schema_of, table_of
from ...catalog.jobs import Job, split_into_jobs
from ...workers.jobs import Executor
from ...workers.progress import progress_bar
from .clock import When
from .days import Day
from .editing import commit, open_ledger
from .run import ScheduledRun
from .stored_lines import ledger_lines

if TYPE_CHECKING:
    from ....solver.grading.short_lines import ShortLine


def prove_pars(run: ScheduledRun, when: When, work_limit: int, executor: Executor) -> list[Day]:
    """Prove each par, nearest date first. Each is stored as it comes, so exports may go on."""
    from ....solver.compiled import SOLVER

    ledger = open_ledger(run, when)
    to_do = [
        day
        for day in ledger.days
        if day.date > ledger.last_fixed and not day.shortest and day.work_tried < work_limit
    ]
    for each in to_do:
        ledger_lines(run, each, ledger.rules)
    if to_do:
        SOLVER.load()
    rows = [(day.id, day.layout, day.solution) for day in to_do]
    deals = table_of(rows, schema_of(WIN_COLUMNS))
    jobs = split_into_jobs(deals, 1, ledger.rules, work_limit)
    with progress_bar(len(to_do), "Proving") as bar:
        for job, line in executor.run(prove_shortest_line, jobs):
            with run.editing_ledger():
                ledger = open_ledger(run, when)
                day = ledger.on(to_do[job.number].date)
                is_settled = all(each.tier for each in ledger.days)  # else a row is being typed
                if is_settled and day == to_do[job.number] and day.date > ledger.last_fixed:
                    if line.is_shortest or line.par <= day.par:
                        day = replace(day, par=line.par, solution=line.solution)
                    ledger.put(replace(day, shortest=line.is_shortest, work_tried=work_limit))
                    commit(run, ledger)
            bar.update()
    ahead = [day for day in ledger.days if day.date > ledger.last_fixed]
    proved = sum(day.shortest for day in ahead)
    more = " A larger --work-limit tries the others again." if proved < len(ahead) else ""
    log.info("Par is proved on %s of the %s to come.%s", proved, amount(len(ahead), "day"), more)
    return ledger.days


def prove_shortest_line(job: Job) -> "ShortLine":
    """Return the shortest line that is found for a job's one deal, within the job's limit."""
    from ....solver.grading.short_lines import shorten
    from ....solver.grading.shortest import prove_shortest
    from ....solver.solve import decide

    ((layout, solution),) = rows_of(job.table().select(["layout", "solution"]))
    position = parse_layout(layout).under(job.rules)
    solution = solution or decide(position).solution
    if solution is None:
        raise CheckFailed(f"{job} is in the schedule, and cannot be won")
    return prove_shortest(position, shorten(position, solution), job.limit)
