"""Choosing the rows of a table by their verdict."""

import numpy as np
import pyarrow.compute as pc

from ...native.primitives import Array
from ...solver.verdict import Verdict
from .tables import Table


def has_verdict(rows: Table, verdict: Verdict) -> Array:
    return np.asarray(pc.equal(rows["verdict"], verdict.value).fill_null(False))


def with_verdict(rows: Table, verdict: Verdict) -> Table:
    return rows.filter(has_verdict(rows, verdict))
