"""Name what a search can say. This module loads no compiled code."""

from dataclasses import dataclass
from enum import StrEnum

from ..engine.arguments import as_whole
from ..engine.errors import require_range

# Raise it with any change to the search. `screen` then decides every stored loss again.
SOLVER_REVISION = 3

DEFAULT_NODE_LIMIT = 100_000_000
MAX_NODE_LIMIT = 10**12

# For proving a line shortest, in CP-SAT's own units of work.
DEFAULT_WORK_LIMIT = 60
MAX_WORK_LIMIT = 1_000_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Result:
    """A Result is a verdict and its cost. A win has a solution, which has been replayed."""

    verdict: Verdict
    nodes: int
    solution: str | None = None

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else self.solution.count(">")


def checked_node_limit(node_limit: int, most: int = MAX_NODE_LIMIT) -> int:
    node_limit = as_whole("node_limit", node_limit)
    require_range("the node limit", node_limit, 1, most)
    return node_limit


def checked_work_limit(work_limit: int) -> int:
    work_limit = as_whole("work_limit", work_limit)
    require_range("the work limit", work_limit, 1, MAX_WORK_LIMIT)
    return work_limit
