"""The compiled part of grading."""

from ...native.library import Library, load_together
from ..batch import SOLVER
from ..bridge import KERNEL
from ..kernel.exact.memo import NOGOOD, SLOT
from ..kernel.exact.workspace import SCRATCH
from ..kernel.heuristics.beam import BEAM, beam_search
from ..kernel.heuristics.containers import NODE
from ..kernel.heuristics.players import count_wins

GRADER = Library(
    "grader",
    [KERNEL],
    {
        beam_search: (SCRATCH, SLOT, NOGOOD, NODE, "i8", "i8", "u1", BEAM, "i8"),
        count_wins: (SCRATCH, "u1", int, int, int),
    },
)


def load_grader() -> None:
    load_together(SOLVER, GRADER)
