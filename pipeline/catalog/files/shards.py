"""A run's durable results: one piece of verdicts, and one of grades, for each 1,000 deals.

A shard leaves out what can be worked out again: a layout that its id deals, and a solution's text.
Each row names the revision of the solver or grader that made it.
"""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ....native.primitives import Array
from ....solver.verdict import Verdict
from ..columns import is_present, layouts_in, unpacked
from .pieces import read_piece
from .tables import GRADE_COLUMNS, VERDICT_COLUMNS, Table, has_verdict, parts_of, table_with

_RATING = ("difficulty", "grader")
SHARD_COLUMNS = ("id", "layout", "verdict", "nodes", "line", "proof", "revision", *_RATING)
RESULT_COLUMNS = (*VERDICT_COLUMNS, "solution", "proof", *_RATING)
GRADE_FILE_COLUMNS = ("id", "layout", *GRADE_COLUMNS, "revision")


def read_shard(path: Path) -> Table:
    return read_piece(path, SHARD_COLUMNS)


def read_grades(path: Path) -> Table:
    return read_piece(path, GRADE_FILE_COLUMNS)


def results_in(shard: Table) -> Table:
    """A shard as the run's tables show it."""
    worked_out = {
        "layout": layouts_in(shard),
        "solution": unpacked(shard["line"]),
        "moves": pc.binary_length(shard["line"]).cast(pa.int64()),
    }
    return table_with(RESULT_COLUMNS, len(shard), **parts_of(shard) | worked_out)


def lacks_rating(rows: Table) -> Array:
    """Which rows are wins that have no difficulty yet."""
    return has_verdict(rows, Verdict.WINNABLE) & ~is_present(rows["difficulty"])
