"""Check every row of a catalog."""

from pathlib import Path

from ...store.parquet import column_names, row_count
from ...workers.progress import progress_bar
from ..files.tables import GRADE_COLUMNS, TIER_COLUMNS, parts_of, read_batches, table_with
from .findings import Findings
from .rows import (
    grade_problem,
    layout_problem,
    rows_in_doubt,
    solution_problem,
    surely_dealt,
    surely_graded,
    surely_won,
)

_ALL_COLUMNS = ("id", "layout", "solution", "moves", *GRADE_COLUMNS)


def _grade_columns(names: list[str]) -> tuple[str, ...]:
    """Return the grade columns to check. Tiers with no par or `grader` may be a user's own."""
    if set(GRADE_COLUMNS) <= set(names):
        return GRADE_COLUMNS
    return TIER_COLUMNS if {*TIER_COLUMNS, "grader"} <= set(names) else ()


def check_catalog(path: Path, findings: Findings, layouts_too: bool = True) -> None:
    names = column_names(path)
    columns = ["id", "layout", "solution", *_grade_columns(names)]
    if "moves" in names:
        columns.append("moves")
    first = 1
    with progress_bar(row_count(path), "Replaying") as bar:
        for stored in read_batches(path, columns):
            batch = table_with(_ALL_COLUMNS, len(stored), **parts_of(stored))
            moves = batch["moves"] if "moves" in names else None
            is_sure = surely_won(batch["layout"], batch["solution"], moves)
            if layouts_too:
                is_sure &= surely_dealt(batch, is_sure)
            is_sure &= surely_graded(batch)
            for number, row in rows_in_doubt(batch, is_sure, first):
                deal_id, layout, solution, length, *grade = row
                problem = layout_problem(deal_id, layout, findings) if layouts_too else None
                problem = problem or solution_problem(layout, solution, length)
                problem = problem or grade_problem(layout, grade)
                findings.add(f"{path}: row {number}: {deal_id}", problem)
            first += len(batch)
            findings.replayed += len(batch)
            bar.update(len(batch))
