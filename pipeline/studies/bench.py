"""Time a fixed workload. Its node count changes when the search does, and only then."""

import time
from dataclasses import dataclass

from ...engine.games import OUR_RULES
from ...solver.verdict import DEFAULT_NODE_LIMIT
from ..catalog.jobs import Job, Numbered
from ..catalog.screening import compile_for_screening
from ..catalog.steps import results_for

WORKLOAD = Job(0, Numbered("bd", 2, range(1, 10_001)), DEFAULT_NODE_LIMIT, OUR_RULES)
# At its first use pyarrow imports pandas, where that is installed, and this must not be timed.
_WARM_UP = WORKLOAD._replace(deals=Numbered("bd", 2, range(1, 101)))


@dataclass(frozen=True)
class Benchmark:
    deals: int
    nodes: int
    seconds: float

    @property
    def deals_a_second(self) -> float:
        return self.deals / self.seconds


def bench() -> Benchmark:
    """Deal, decide and check the workload on one core, with the kernel already loaded."""
    compile_for_screening(cluster=None)
    results_for(_WARM_UP.table(), _WARM_UP.limit, _WARM_UP.rules)
    started = time.perf_counter()
    results = results_for(WORKLOAD.table(), WORKLOAD.limit, WORKLOAD.rules)
    seconds = time.perf_counter() - started
    return Benchmark(len(results), int(results["nodes"].to_numpy().sum()), seconds)
