"""What a search can say. This module loads no compiled code."""

from dataclasses import dataclass
from enum import StrEnum

from ..engine.errors import require_range

DEFAULT_NODE_LIMIT = 100_000_000
MAX_NODE_LIMIT = 10**12


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Result:
    """A verdict and its cost. A winnable position has a solution, which has been replayed."""

    verdict: Verdict
    nodes: int
    solution: str | None = None

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else self.solution.count(">")


def check_node_limit(node_limit: int) -> None:
    require_range("the node limit", node_limit, 1, MAX_NODE_LIMIT)
