"""The way into the exact solver: one attempt, within a budget of nodes."""

from ..game.line import drop_idle_moves, write_codes
from ..game.start import load
from ..game.tableau import Tableau
from ..jit import Ints, Records, entry_point
from .search import search
from .spell import spell
from .workspace import Workspace


@entry_point
def attempt(
    scratch: Records,
    slots: Records,
    nogoods: Records,
    stored: tuple[int, int],
    columns: bytes,
    granted: int,
    budget: int,
    noise: int,
    seed: int,
) -> tuple[int, int, tuple[int, int]]:
    """Returns the outcome, the nodes spent, and how many keys and nogoods are now stored."""
    work = Workspace(scratch[0], slots, nogoods)
    ledger = work.scratch.ledger
    ledger.keys, ledger.nogoods = stored
    ledger.nodes = ledger.scanned = 0
    ledger.stop_at, ledger.noise, ledger.seed = budget, noise, seed
    state, seats = load(work.scratch.start, columns, granted)
    outcome = search(work, state, seats)
    return outcome, ledger.nodes, (ledger.keys, ledger.nogoods)


@entry_point
def read_line(scratch: Records, columns: bytes, steady: bool, codes: Ints) -> int:
    """Spell out the line of the attempt that has just won. Returns its length."""
    state, seats = load(scratch[0].start, columns, 0)
    spell(scratch[0], Tableau(state, seats), steady)
    if not steady:
        drop_idle_moves(scratch[0].line)
    return write_codes(scratch[0].line, codes)
