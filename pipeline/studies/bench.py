"""A fixed workload. Its node count changes when the search does, and only then."""

import time
from dataclasses import dataclass

from ...solver.verdict import DEFAULT_NODE_LIMIT
from ...solver.warm_up import warm_up
from ..workers.jobs import Entry, Job, screen_deals

WORKLOAD = [Entry(f"bd:2:{number}") for number in range(1, 10_001)]


@dataclass(frozen=True)
class Benchmark:
    deals: int
    nodes: int
    seconds: float

    @property
    def deals_a_second(self) -> float:
        return self.deals / self.seconds


def bench() -> Benchmark:
    """Deal, decide and replay the workload on one core, with the kernel already loaded."""
    warm_up()
    screen_deals(Job(0, [Entry("pysol:1"), Entry("pysol:417")], DEFAULT_NODE_LIMIT))
    started = time.perf_counter()
    rows = screen_deals(Job(0, WORKLOAD, DEFAULT_NODE_LIMIT))
    return Benchmark(len(rows), sum(row.nodes for row in rows), time.perf_counter() - started)
