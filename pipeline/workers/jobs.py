"""The work that a worker is sent. The same functions run in this process, a child, or a cluster.

A job reads and writes no file, and loads the solver only when it runs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.dealers import deal
from ...engine.errors import CheckFailed
from ...engine.notation import parse_layout
from ...engine.rules import Position
from ...reports.reproduction import Trial
from ...solver.grading.tiers import Grade


class Entry(NamedTuple):
    """A deal to work on. Without a layout, its id deals it."""

    id: str
    layout: str | None = None
    solution: str = ""

    def position(self) -> Position:
        return deal(self.id) if self.layout is None else parse_layout(self.layout)


class Job(NamedTuple):
    number: int
    entries: Sequence[Entry]
    node_limit: int = 0

    def __str__(self) -> str:
        first, last = self.entries[0].id, self.entries[-1].id
        return f"deal {first}" if first == last else f"deals {first} to {last}"


def split_into_jobs(
    entries: Sequence[Entry], size: int, node_limit: int = 0, first: int = 0
) -> list[Job]:
    """Each job is numbered by the place of its first entry, counted from `first`."""
    starts = range(0, len(entries), size)
    return [Job(first + start, entries[start : start + size], node_limit) for start in starts]


class ShardRow(NamedTuple):
    id: str
    layout: str
    verdict: str
    nodes: int
    solution: str | None
    moves: int | None


def screen_deals(job: Job) -> list[ShardRow]:
    """Deal, decide and replay. A line that fails its replay ends the job."""
    from ...solver.solve import decide

    rows: list[ShardRow] = []
    for entry in job.entries:
        position = entry.position()
        try:
            result = decide(position, job.node_limit)
        except CheckFailed as error:
            raise CheckFailed(f"{entry.id}: {error}") from None
        verdict = result.verdict.value
        rows.append(
            ShardRow(
                entry.id, position.layout, verdict, result.nodes, result.solution, result.moves
            )
        )
    return rows


def grade_deals(job: Job) -> list[Grade]:
    from ...solver.grading.difficulty import grade_position

    return [grade_position(entry.position(), entry.solution) for entry in job.entries]


def try_both_solvers(job: Job) -> list[Trial]:
    from ...solver.conventional import nodes_to_prove
    from ...solver.solve import decide

    trials = []
    for entry in job.entries:
        position = entry.position()
        exact = decide(position)
        trials.append(
            Trial(nodes_to_prove(position, job.node_limit), exact.verdict.value, exact.nodes)
        )
    return trials
