"""Checking the wins and losses in one file: a catalog, or text in any known form."""

from pathlib import Path

from ...engine.errors import InputError, at
from ...engine.formats.solution_files import read_claims
from ...engine.moves import format_moves
from ..messages import progress_bar
from ..store.tables import (
    GRADE_COLUMNS,
    TIER_COLUMNS,
    column_names,
    parts_of,
    read_batches,
    row_count,
    table_with,
)
from .findings import Findings
from .losses import loss_problem
from .rows import (
    grade_problem,
    layout_problem,
    rows_in_doubt,
    solution_problem,
    surely_dealt,
    surely_graded,
    surely_won,
)


def _grade_columns(names: list[str]) -> tuple[str, ...]:
    """Without par or `grader` beside it, a column of tiers may be a user's own."""
    if set(GRADE_COLUMNS) <= set(names):
        return GRADE_COLUMNS
    return TIER_COLUMNS if {*TIER_COLUMNS, "grader"} <= set(names) else ()


def check_catalog(path: Path, findings: Findings, layouts_too: bool = True) -> None:
    names = column_names(path)
    counted = ("moves",) if "moves" in names else ()
    graded = _grade_columns(names)
    columns = ("id", "layout", "solution", *counted)
    first = 1
    with progress_bar(row_count(path), "Replaying") as bar:
        for stored in read_batches(path, (*columns, *graded)):
            batch = table_with((*columns, *GRADE_COLUMNS), len(stored), **parts_of(stored))
            moves = batch["moves"] if counted else None
            is_sure = surely_won(batch["layout"], batch["solution"], moves)
            if layouts_too:
                is_sure &= surely_dealt(batch, is_sure)
            if graded:
                is_sure &= surely_graded(batch)
            for number, (deal_id, layout, solution, *rest) in rows_in_doubt(batch, is_sure, first):
                problem = layout_problem(deal_id, layout, findings) if layouts_too else None
                problem = problem or solution_problem(
                    layout, solution, rest[0] if counted else None
                )
                if graded and not problem:
                    problem = grade_problem(layout, rest[-len(GRADE_COLUMNS) :])
                findings.add(f"{path}: row {number}: {deal_id}", problem)
            first += len(batch)
            findings.replayed += len(batch)
            bar.update(len(batch))


def check_solutions(path: Path, findings: Findings) -> None:
    with at(path):
        for claim in read_claims(path):
            layout = claim.position.layout
            problem = claim.flaw or (claim.id and layout_problem(claim.id, layout, findings))
            if claim.loss:
                problem = problem or loss_problem(layout, claim.loss, findings)
            else:
                problem = problem or solution_problem(layout, format_moves(claim.moves), None)
                findings.replayed += 1
            findings.add(": ".join(filter(None, (str(path), claim.place, claim.id))), problem)
        if findings.ok and not (
            findings.replayed or findings.losses_proved or findings.losses_unproved
        ):
            raise InputError("it holds no solutions, and no proofs")
