"""A conventional solver: best-first search over single moves. `reproduce` studies it."""

import heapq

import numpy as np

from ..bits import bit, has, lower_ranks
from ..game.line import FOUNDATION
from ..game.single_moves import (
    MAX_SINGLE_MOVES,
    NOT_FOUND,
    cards_beneath,
    list_moves,
    signature,
    trace_back,
)
from ..game.start import load
from ..game.state import free
from ..game.tableau import Tableau, after_move
from ..jit import Ints, Record, Records, allocating_entry_point, inlined

_NODE_BITS = 32


@inlined
def _disorder(start: Record, tableau: Tableau, card: int) -> int:
    """A card in play counts 1, and 1 more if it lies over a lower one."""
    if has(tableau.state.home, card):
        return 0
    return 2 if cards_beneath(start, tableau, card) & lower_ranks(card) else 1


@allocating_entry_point
def best_first(scratch: Records, columns: bytes, node_limit: int, codes: Ints) -> tuple[int, int]:
    """Returns the positions expanded, and the length of the line in `codes` or NOT_FOUND."""
    start = scratch[0].start
    state, seats = load(start, columns, 0)
    tableaus, parents, moves = [Tableau(state, seats)], [0], [0]
    seen = {signature(tableaus[0])}
    queue = [0]  # each entry is `score << _NODE_BITS | node`, the score counted from the start's
    options = np.empty(MAX_SINGLE_MOVES, np.int64)
    expanded = 0
    while queue:
        entry = heapq.heappop(queue)
        score, node = entry >> _NODE_BITS, entry & bit(_NODE_BITS) - 1
        tableau = tableaus[node]
        if not free(tableau.state):
            return expanded, trace_back(np.array(parents), np.array(moves), node, codes)
        if expanded == node_limit:
            break
        expanded += 1
        for index in range(list_moves(start, tableau, options)):
            card, onto = options[index] >> 6, options[index] & FOUNDATION
            after = after_move(start, tableau, card, onto)
            if signature(after) in seen:
                continue
            seen.add(signature(after))
            change = _disorder(start, after, card) - _disorder(start, tableau, card)
            heapq.heappush(queue, score + change << _NODE_BITS | len(tableaus))
            tableaus.append(after)
            parents.append(node)
            moves.append(options[index])
    return expanded, NOT_FOUND
