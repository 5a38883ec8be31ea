"""One game under search: its tables, and the restarts that fill them."""

import numpy as np

from .bridge import buffers
from .kernel.exact.attempt import attempt
from .kernel.exact.memo import NOGOOD, SLOT, rehash
from .kernel.exact.workspace import OUT_OF_NODES

# 128 MiB and 160 MiB. At most two searches are alive at once, which keeps a worker under 1 GiB.
MAX_SLOTS = 1 << 23
MAX_NOGOODS = 1 << 22

_FIRST_SIZE = 512
_SHORTEST_ATTEMPT = 160
_LONGEST_ATTEMPT = 2500  # also how often Python gets to notice Ctrl-C
_NOISE_LEVELS = (2048, 256, 1024, 512, 4096)


class Meter:
    """Counts the nodes of all searches on one position against its limit."""

    __slots__ = ("limit", "nodes")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.nodes = 0


class Search:
    """The real game, or the easier one in which the `granted` cards' ranks never lack a hole."""

    __slots__ = (
        "_attempts",
        "_stored",
        "columns",
        "granted",
        "is_full",
        "nodes",
        "nogoods",
        "slots",
    )

    def __init__(self, columns: bytes, granted: int = 0, first_seed: int = 0) -> None:
        self.columns = columns
        self.granted = granted
        self.slots = np.zeros(_FIRST_SIZE, SLOT)
        self.nogoods = np.empty(_FIRST_SIZE, NOGOOD)
        self.nodes = 0
        self.is_full = False
        self._stored = (0, 0)
        self._attempts = first_seed

    def run(self, nodes: int, meter: Meter) -> int:
        """Search on for about this many nodes. Restarts keep all that was proved dead.

        The meter cuts an attempt short but steers nothing, so a larger limit retraces a smaller.
        """
        stop_at = self.nodes + nodes
        while self.nodes < stop_at and meter.nodes <= meter.limit:
            budget = min(_SHORTEST_ATTEMPT + self.nodes // 128, _LONGEST_ATTEMPT)
            if self.nodes and not self._make_room(budget):
                self.is_full = True
                break
            allowed = min(budget, meter.limit + 1 - meter.nodes)
            noise = _NOISE_LEVELS[self._attempts % len(_NOISE_LEVELS)] if self.nodes else 0
            outcome, spent, self._stored = attempt(
                buffers.scratch,
                self.slots,
                self.nogoods,
                self._stored,
                self.columns,
                self.granted,
                allowed,
                noise,
                self._attempts,
            )
            self._attempts += 1
            self.nodes += spent
            meter.nodes += spent
            if outcome != OUT_OF_NODES and meter.nodes <= meter.limit:
                return outcome
        return OUT_OF_NODES

    def _make_room(self, budget: int) -> bool:
        """A node adds at most one key or one nogood, so the kernel never has to check."""
        keys, nogoods = (stored + budget + 1 for stored in self._stored)
        if keys > MAX_SLOTS * 3 // 4 or nogoods > MAX_NOGOODS:
            return False
        if keys * 2 > len(self.slots) < MAX_SLOTS:
            old, self.slots = self.slots, np.zeros(min(4 << keys.bit_length(), MAX_SLOTS), SLOT)
            rehash(old, self.slots)
        if nogoods > len(self.nogoods):
            old, self.nogoods = self.nogoods, np.empty(min(4 * nogoods, MAX_NOGOODS), NOGOOD)
            self.nogoods[: len(old)] = old
        return True
