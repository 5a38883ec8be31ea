"""Workers finish shards in any order, and the run's tables need them in the order of the deals."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from ..messages import VerdictBar
from ..workers.jobs import Job
from .claim import ShardPlan
from .files.assemble import read_results
from .files.run import Run, shard_spans
from .steps import Screened, with_tally

_MOST_AT_ONCE = 4  # a long wait for one shard leaves a backlog, which must not hold up new jobs
_MOST_HELD = 32  # in memory. Any other is read back from its file


class ShardOrder:
    def __init__(self, run: Run, deals: int, bar: VerdictBar) -> None:
        self._run, self._bar = run, bar
        self._spans = shard_spans(deals)
        self._given_out = 0
        self._at_work: dict[int, Counter[str]] = {}  # each with the verdicts that it kept
        self._held: dict[int, Screened] = {}

    def jobs(self, plans: Iterable[ShardPlan]) -> Iterator[Job]:
        """Those of the shards that have work left."""
        for job, kept in plans:
            self._bar.add(kept, are_kept=True)
            if job:
                self._at_work[job.number] = kept
                yield job

    def ready_after(self, job: Job, screened: Screened) -> Iterator[Screened]:
        """The shards whose turn has come, now that this job's shard is stored."""
        self._bar.add(screened.tally.verdicts - self._at_work.pop(job.number))
        if len(self._held) < _MOST_HELD:
            self._held[job.number] = screened
        first_unfinished = min(self._at_work, default=job.number + 1)
        ready = max(first_unfinished - self._given_out, 0)
        return itertools.islice(self.rest(), min(ready, _MOST_AT_ONCE))

    def rest(self) -> Iterator[Screened]:
        for index, span in self._spans:
            self._given_out += 1
            if index in self._held:
                yield self._held.pop(index)
            else:
                yield with_tally(read_results(self._run, index, span))
