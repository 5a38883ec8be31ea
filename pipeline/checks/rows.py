"""Checks on one row, and on two tables that should hold the same rows."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...checker.replay import replay
from ...engine.dealers import deal, is_deal_id, is_misdealt
from ...engine.errors import BakersDozenError
from ...engine.notation import parse_layout
from ...solver.grading.tiers import tier_of
from .findings import Findings

Row = tuple[Any, ...]

_MOST_UNMATCHED = 20_000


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
    if None in grade:
        return "its grade is not whole" if any(cell is not None for cell in grade) else None
    if tier != tier_of(difficulty):
        return f"a difficulty of {difficulty} is not in the tier {tier}"
    if lower_bound > par:
        return f"its par of {par} is under its lower bound"
    return solution_problem(layout, short_solution, par, "short solution")


def differences(
    rows: Iterable[Row], others: Iterable[Row], columns: Sequence[str], other_name: str
) -> Iterator[str]:
    """Compare two streams by id, their first column. A lost row does not condemn those after it."""
    unmatched: tuple[dict[str, Row], dict[str, Row]] = ({}, {})
    first_shifted = None
    for pair in itertools.zip_longest(rows, others):
        if pair[0] == pair[1]:
            continue
        if not (pair[0] and pair[1] and pair[0][0] == pair[1][0]):
            first_shifted = first_shifted or (pair[0] or pair[1])[0]
        for side, row in enumerate(pair):
            if row is None:
                continue
            match = unmatched[1 - side].pop(row[0], None)
            if match is None:
                unmatched[side][row[0]] = row
            elif match != row:
                names = [name for name, a, b in zip(columns, row, match, strict=True) if a != b]
                yield f"{row[0]}: it differs from {other_name} in {', '.join(names)}"
        if len(unmatched[0]) + len(unmatched[1]) > _MOST_UNMATCHED:
            yield f"from {first_shifted} on, its rows are not those of {other_name}"
            return
    yield from (
        f"{deal_id}: this row is repeated, or not in {other_name}" for deal_id in unmatched[0]
    )
    yield from (f"{deal_id}: this row of {other_name} is missing" for deal_id in unmatched[1])
    if first_shifted and not any(unmatched):
        yield f"{first_shifted}: its rows are in another order than in {other_name}"
