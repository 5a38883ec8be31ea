"""A run's durable results are one piece of verdicts, and one of grades, for each 1,000 deals.

A shard leaves out what can be worked out again: a layout that its id deals, and a solution's text.
Each row names the revision of the solver or grader that made it.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....engine.games import Rules
from ....solver.verdict import Verdict
from ..columns import Mask, is_present, is_true, layouts_in, moves_in, unpacked
from .pieces import read_piece
from .tables import GRADE_COLUMNS, VERDICT_COLUMNS, has_verdict, parts_of, table_with

_RATING = ("difficulty", "grader")
SHARD_COLUMNS = ("id", "layout", "verdict", "nodes", "line", "proof", "revision", *_RATING)
RESULT_COLUMNS = (*VERDICT_COLUMNS, "solution", "proof", *_RATING)
GRADE_FILE_COLUMNS = ("id", "layout", *GRADE_COLUMNS, "revision")


def read_shard(path: Path, rules: Rules) -> pa.Table:
    return read_piece(path, SHARD_COLUMNS, rules)


def read_grades(path: Path, rules: Rules) -> pa.Table:
    return read_piece(path, GRADE_FILE_COLUMNS, rules)


def results_in(shard: pa.Table) -> pa.Table:
    """Return a shard as the run's tables show it."""
    worked_out = {
        "layout": layouts_in(shard),
        "solution": unpacked(shard["line"]),
        "moves": moves_in(shard["line"]),
    }
    return table_with(RESULT_COLUMNS, len(shard), **parts_of(shard) | worked_out)


def lacks_rating(rows: pa.Table) -> Mask:
    """Mark the rows that are wins with no difficulty yet."""
    return has_verdict(rows, Verdict.WINNABLE) & ~is_present(rows["difficulty"])


def same_deals(deals: pa.Table, shard: pa.Table) -> Mask:
    """Mark the rows where both have the same deal. An id with no layout matches any cards."""
    deals, shard = deals.slice(0, len(shard)), shard.slice(0, len(deals))
    same_cards = pc.equal(deals["layout"], layouts_in(shard)).fill_null(True)
    return is_true(pc.and_(pc.equal(deals["id"], shard["id"]), same_cards))


def numbered_rows(rows: pa.Table) -> pa.Table:
    """Return the rows with all of a shard's columns, and with each deal's `number` in the shard."""
    numbers = pa.array(np.arange(len(rows)))
    return table_with((*SHARD_COLUMNS, "number"), len(rows), **parts_of(rows), number=numbers)
