"""Where a screen or a census does its work, and what must be compiled before it starts."""

from contextlib import AbstractContextManager, nullcontext

from ...native.library import load_together
from ..workers.jobs import Executor
from .compiled import DEALERS_AND_CHECKS


def screening_workers(local: Executor, cluster: str | None) -> AbstractContextManager[Executor]:
    if cluster is None:
        return nullcontext(local)
    from ..workers.cluster import cluster_workers

    return cluster_workers(cluster)


def compile_for_screening(cluster: str | None) -> None:
    """Here and once, with the message, and not in each worker. A cluster compiles its own."""
    from ...solver.compiled import SOLVER

    if cluster is None:
        load_together(DEALERS_AND_CHECKS, SOLVER)
