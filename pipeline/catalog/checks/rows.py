"""Check rows. Compiled code passes whole columns, and plain code judges the rows that it doubts."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....checker.replay import replay
from ....engine.dealers import deal, is_deal_id, is_misdealt
from ....engine.errors import BakersDozenError
from ....engine.notation import parse_layout
from ....solver.grading.tiers import tier_of
from ..columns import (
    Column,
    Mask,
    dealt_layouts,
    is_present,
    is_true,
    numbers_in,
    replayed_moves,
    tiers_of,
)
from ..files.tables import PAR_COLUMNS, rows_of
from .findings import Findings

Row = tuple[Any, ...]

_SURELY_OWN_ID = "^[^:]+$"


def layout_problem(deal_id: str | None, layout: str | None, findings: Findings) -> str | None:
    if not deal_id or layout is None:
        return "it has no id or no layout"
    try:
        if not is_deal_id(deal_id):
            parse_layout(layout)
        elif is_misdealt(deal_id, layout):
            findings.note_misdealt()
        elif deal(deal_id).layout != layout:
            return "its layout is not what its id deals"
    except BakersDozenError as error:
        return str(error)
    return None


def surely_dealt(batch: pa.Table, is_sound: Mask) -> Mask:
    """Mark the rows that `layout_problem` would pass. A layout `is_sound` if it was replayed."""
    is_dealt = is_true(pc.equal(dealt_layouts(batch["id"]), batch["layout"]))
    return is_dealt | (is_sound & is_true(pc.match_substring_regex(batch["id"], _SURELY_OWN_ID)))


def surely_won(layouts: Column, solutions: Column, moves: "Column | None") -> Mask:
    """Mark the rows that `solution_problem` would pass."""
    played = replayed_moves(layouts, solutions)
    is_won = played >= 0
    return is_won if moves is None else is_won & (played == numbers_in(moves, null=-1))


def surely_graded(batch: pa.Table) -> Mask:
    """Mark the rows that `grade_problem` would pass."""
    cells = sum(is_present(batch[name]).astype(int) for name in PAR_COLUMNS)
    has_sound_par = (
        (cells == len(PAR_COLUMNS))
        & is_true(pc.less_equal(batch["par_lower_bound"], batch["par"]))
        & surely_won(batch["layout"], batch["short_solution"], batch["par"])
    )
    has_sound_tier = is_true(pc.equal(batch["tier"], tiers_of(batch["difficulty"])))
    has_nothing = (cells == 0) & ~is_present(batch["tier"]) & ~is_present(batch["difficulty"])
    return has_nothing | (has_sound_tier & ((cells == 0) | has_sound_par))


def rows_in_doubt(batch: pa.Table, is_sure: Mask, first: int) -> Iterator[tuple[int, Row]]:
    """Return the rows for the plain checks, numbered on from `first`."""
    places = np.flatnonzero(~is_sure)
    return zip((places + first).tolist(), rows_of(batch.take(places)), strict=True)


def solution_problem(
    layout: str | None, solution: str | None, moves: int | None, name: str = "solution"
) -> str | None:
    if layout is None or solution is None:
        return f"it has no {name}"
    try:
        played = replay(layout, solution)
    except BakersDozenError as error:
        return f"its {name} fails: {error}"
    return None if moves in (None, played) else f"its {name} has {played} moves, not {moves}"


def grade_problem(layout: str, grade: Sequence[Any]) -> str | None:
    par, lower_bound, short_solution, difficulty, tier = grade
    has_par = any(cell is not None for cell in (par, lower_bound, short_solution))
    if not has_par and difficulty is None and tier is None:
        return None
    if None in (grade if has_par else (difficulty, tier)):
        return "its grade is not whole"
    if tier != tier_of(difficulty):
        return f"a difficulty of {difficulty} is not in the tier {tier}"
    if not has_par:
        return None
    if lower_bound > par:
        return f"its par of {par} is under its lower bound"
    return solution_problem(layout, short_solution, par, "short solution")
