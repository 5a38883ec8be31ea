"""Where a screen or a census does its work, and what must be compiled before it starts."""

from contextlib import AbstractContextManager, nullcontext

from ...native.library import load_together
from ..columns import COLUMN_ROUTINES
from ..proofs.checking import LOSS_CHECK
from .jobs import Executor


def screening_workers(local: Executor, cluster: str | None) -> AbstractContextManager[Executor]:
    if cluster is None:
        return nullcontext(local)
    from .cluster import cluster_workers

    return cluster_workers(cluster)


def compile_for_screening(cluster: str | None, grader_too: bool = False) -> None:
    """Here and once, with the message, and not in each worker. A cluster compiles its own."""
    from ...solver.batch import SOLVER
    from ...solver.grading.library import GRADER

    if cluster is None:
        load_together(COLUMN_ROUTINES, LOSS_CHECK, SOLVER, *[GRADER] * grader_too)
