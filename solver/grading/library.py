"""The compiled part of grading."""

from ...native.library import Library, load_together
from ..batch import SOLVER
from ..bridge import KERNEL
from ..kernel.exact.memo import NOGOOD, SLOT
from ..kernel.exact.workspace import SCRATCH
from ..kernel.heuristics.beam import BEAM_ROOM
from ..kernel.heuristics.players import count_wins
from ..kernel.heuristics.shorten import shorten_line

GRADER = Library(
    "grader",
    [KERNEL],
    {
        shorten_line: (SCRATCH, SLOT, NOGOOD, BEAM_ROOM, "u1", int, "u1", "i8"),
        count_wins: (SCRATCH, "u1", int, int, int),
    },
)


def load_grader() -> None:
    load_together(SOLVER, GRADER)
