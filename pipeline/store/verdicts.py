"""Choosing the rows of a table by their verdict."""

import pyarrow.compute as pc

from ...native.primitives import Array
from ...solver.verdict import Verdict
from ..columns import is_true
from .tables import Table


def has_verdict(rows: Table, verdict: Verdict) -> Array:
    return is_true(pc.equal(rows["verdict"], verdict.value))


def with_verdict(rows: Table, verdict: Verdict) -> Table:
    return rows.filter(has_verdict(rows, verdict))
