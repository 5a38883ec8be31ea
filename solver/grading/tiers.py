"""Say what a grade holds, and fix the bounds of the tiers. This module loads no compiled code."""

from bisect import bisect_right
from typing import NamedTuple

# Raise it with any change to a par or a score. `grade --redo` then grades again.
GRADER_REVISION = 3

TIERS = ("easy", "medium", "hard", "expert")
TIER_BOUNDS = (50, 68, 77)  # the least difficulty of medium, hard and expert


class Rating(NamedTuple):
    difficulty: int
    tier: str


class Grade(NamedTuple):
    par: int
    par_lower_bound: int
    short_solution: str
    difficulty: int
    tier: str


def tier_of(difficulty: float) -> str:
    return TIERS[bisect_right(TIER_BOUNDS, difficulty)]
