"""What a worker is sent, and what runs it. A job reads and writes no file."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from ...engine.dealers import DealId
from ...engine.errors import CheckFailed
from ..catalog.columns import ids_of
from ..catalog.files.tables import Table, table_with

Output = TypeVar("Output")

TRIES = 3


class Numbered(NamedTuple):
    """A range of one dealer's deals."""

    dealer: str
    seed: int
    numbers: range


class Job(NamedTuple):
    number: int
    deals: Numbered | Table
    limit: int = 0

    def table(self) -> Table:
        """With `id`, `layout`, and whatever else the work needs. A null layout is the id's."""
        if isinstance(self.deals, Numbered):
            return table_with(("id", "layout"), len(self.deals.numbers), id=ids_of(*self.deals))
        return self.deals

    def __str__(self) -> str:
        if isinstance(self.deals, Numbered):
            dealer, seed, numbers = self.deals
            first, last = (DealId(dealer, seed, numbers[end]) for end in (0, -1))
        else:
            first, last = (self.deals["id"][end].as_py() for end in (0, -1))
        return f"deal {first}" if first == last else f"deals {first} to {last}"


def split_into_jobs(deals: Table, size: int, limit: int = 0, first: int = 0) -> list[Job]:
    """Each job is numbered by the place of its first deal, counted from `first`."""
    return [
        # A slice would be pickled with the whole of its table.
        Job(first + start, deals.take(list(range(start, min(start + size, len(deals))))), limit)
        for start in range(0, len(deals), size)
    ]


class Executor(Protocol):
    def run(
        self, work: Callable[[Job], Output], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Output]]:
        """Each job with its output, in the order in which they end. Jobs are drawn as needed."""


def in_order(
    executor: Executor, work: Callable[[Job], Output], jobs: Iterable[Job]
) -> Iterator[Output]:
    """The outputs in the order of the jobs. One that ends early waits for those before it."""
    numbered = (job._replace(number=number) for number, job in enumerate(jobs))
    early: dict[int, Output] = {}
    due = 0
    for job, output in executor.run(work, numbered):
        early[job.number] = output
        while due in early:
            yield early.pop(due)
            due += 1


def keeps_killing(job: Job) -> CheckFailed:
    return CheckFailed(f"workers keep dying on {job}: is memory short? Finished work is kept")
