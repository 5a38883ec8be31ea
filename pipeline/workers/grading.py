"""The work of `grade`, of a schedule, and of `reproduce`, a deal at a time."""

from typing import TYPE_CHECKING

from ...engine.errors import CheckFailed
from ...engine.notation import parse_layout
from ...reports.reproduction import Trial
from ...solver.grading.tiers import Grade
from ..catalog.columns import layouts_in
from ..catalog.files.tables import rows_of
from .jobs import Job

if TYPE_CHECKING:
    from ...solver.grading.short_lines import ShortLine


def grade_deals(job: Job) -> list[Grade]:
    from ...solver.grading.difficulty import grade_position

    wins = rows_of(job.table().select(["layout", "solution"]))
    return [grade_position(parse_layout(layout), solution) for layout, solution in wins]


def try_both_solvers(job: Job) -> list[Trial]:
    from ...solver.conventional import nodes_to_prove
    from ...solver.solve import decide

    trials = []
    for position in map(parse_layout, layouts_in(job.table()).to_pylist()):
        exact = decide(position)
        trials.append(Trial(nodes_to_prove(position, job.limit), exact.verdict.value, exact.nodes))
    return trials


def prove_shortest_line(job: Job) -> "ShortLine":
    """For one deal, with the job's limit as the proof's."""
    from ...solver.grading.short_lines import shorten
    from ...solver.grading.shortest import prove_shortest
    from ...solver.solve import decide

    ((layout, solution),) = rows_of(job.table().select(["layout", "solution"]))
    position = parse_layout(layout)
    solution = solution or decide(position).solution
    if solution is None:
        raise CheckFailed(f"{job} is in the schedule, and cannot be won")
    return prove_shortest(position, shorten(position, solution), job.limit)
