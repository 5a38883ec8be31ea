"""Proving a position lost from a few of its ranks.

A *window* is the set of ranks whose holes are counted. All other ranks are granted as many as
they could want, so a loss within any window is a loss. Most lost deals die of one to five
ranks, and their window is a far smaller game.
"""

from ..engine.cards import KING
from .kernel.bits import ACES, DECK
from .kernel.exact.workspace import DEAD, OUT_OF_NODES, WON
from .search import Meter, Search

# Nothing is ever put on an Ace.
_RANKS_FROM_THE_TOP = [ACES << 4 * rank for rank in range(KING, 0, -1)]


class WindowHunt:
    """Looks for a window that is lost. Windows are masks of the cards of their ranks."""

    def __init__(self, columns: bytes, meter: Meter) -> None:
        self._columns = columns
        self._meter = meter
        self._won: list[int] = []

    def finds_loss(self, budget: int) -> bool:
        """Widen a window until it is no longer won quickly, then drop what ranks it can spare."""
        window = 0
        for rank in _RANKS_FROM_THE_TOP:
            window |= rank
            if (outcome := self._probe(window, budget)) != WON:
                break
        if outcome != OUT_OF_NODES:
            return outcome == DEAD
        for spare in _RANKS_FROM_THE_TOP[::-1]:
            if spare & window and spare != rank:
                outcome = self._probe(window ^ spare, budget)
                if outcome == DEAD:
                    return True
                if outcome == OUT_OF_NODES:
                    window ^= spare
        return self._probe(window, 3 * budget) == DEAD

    def _probe(self, window: int, budget: int) -> int:
        if any(not window & ~wider for wider in self._won):
            return WON
        # A fresh seed, or a second look at a window would repeat the first.
        search = Search(self._columns, DECK ^ window, first_seed=self._meter.nodes)
        outcome = search.run(budget, self._meter)
        if outcome == WON:
            self._won.append(window)
        return outcome
