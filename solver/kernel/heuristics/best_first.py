"""A conventional solver: best-first search over single moves. `reproduce` studies it."""

import numpy as np

from ....native.primitives import Array, Record, inlined
from ..bits import bit, has, lower_ranks
from ..game.single_moves import MAX_SINGLE_MOVES, cards_beneath, list_moves, signature
from ..game.start import load
from ..game.state import free
from ..game.tableau import Tableau, after_move
from ..game.text import FOUNDATION, read_layout
from .containers import TABLEAU_FIELDS, add, pop, push, tableau_at, write_tableau

NOT_FOUND, OUT_OF_ROOM = -1, -2
NODE = np.dtype([*TABLEAU_FIELDS, ("parent", "i8"), ("move", "i8"), ("score", "i8")])
_NODE_BITS = 32


@inlined
def _write_node(node: Record, tableau: Tableau, parent: int, move: int, score: int) -> None:
    write_tableau(node, tableau)
    node.parent, node.move, node.score = parent, move, score


def _trace_back(nodes: Array, last: int, codes: Array) -> int:
    """Write the moves that lead from node 0 to this one.

    Returns their number, or NOT_FOUND if `codes` has no room for them.
    """
    length, ancestor = 0, last
    while ancestor:
        length, ancestor = length + 1, nodes[ancestor].parent
    if length > len(codes):
        return NOT_FOUND
    for index in range(length - 1, -1, -1):
        codes[index], last = nodes[last].move, nodes[last].parent
    return length


@inlined
def _disorder(start: Record, tableau: Tableau, card: int) -> int:
    """A card in play counts 1, and 1 more if it lies over a lower one."""
    if has(tableau.state.home, card):
        return 0
    return 2 if cards_beneath(start, tableau, card) & lower_ranks(card) else 1


def best_first(
    scratches: Array, nodes: Array, queue: Array, seen: Array, layout: Array, codes: Array
) -> int:
    """The length of the line in `codes`, or NOT_FOUND at the node limit, or OUT_OF_ROOM."""
    scratch, start, options = scratches[0], scratches[0].start, scratches[0].options
    read_layout(layout, start)
    state, seats = load(start, 0)
    _write_node(nodes[0], Tableau(state, seats), 0, 0, 0)
    add(seen, signature(Tableau(state, seats)))
    scratch.nodes, stored = 0, 1
    queued = push(queue, 0, 0)  # each entry is `score << _NODE_BITS | node`
    while queued:
        node = pop(queue, queued) & bit(_NODE_BITS) - 1
        queued -= 1
        tableau = tableau_at(nodes[node])
        if not free(tableau.state):
            return _trace_back(nodes, node, codes)
        if scratch.nodes == scratch.node_limit:
            break
        if stored + MAX_SINGLE_MOVES > len(nodes):
            return OUT_OF_ROOM
        scratch.nodes += 1
        for index in range(list_moves(start, tableau, options)):
            card = options[index] >> 6
            after = after_move(start, tableau, card, options[index] & FOUNDATION)
            if add(seen, signature(after)):
                change = _disorder(start, after, card) - _disorder(start, tableau, card)
                _write_node(nodes[stored], after, node, options[index], nodes[node].score + change)
                queued = push(queue, queued, nodes[stored].score << _NODE_BITS | stored)
                stored += 1
    return NOT_FOUND
