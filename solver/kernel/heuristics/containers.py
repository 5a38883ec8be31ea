"""A tree of tableaus, a queue and a set, each in an array that the caller provides."""

import numpy as np

from ....native.primitives import Array, Record, inlined
from ..game.state import STATE_FIELDS, Seats, read_state, write_state
from ..game.tableau import Tableau

NOT_FOUND = -1
_LONGEST_PROBE = 64

NODE = np.dtype(
    [*STATE_FIELDS, *((name, "i8") for name in (*Seats._fields, "parent", "move", "burden"))]
)


@inlined
def tableau_at(node: Record) -> Tableau:
    return Tableau(read_state(node), Seats(node.low, node.high))


@inlined
def write_node(node: Record, tableau: Tableau, parent: int, move: int, burden: int) -> None:
    write_state(node, tableau.state)
    node.low, node.high = tableau.seats
    node.parent, node.move, node.burden = parent, move, burden


def trace_back(nodes: Array, last: int, codes: Array) -> int:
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
def push(heap: Array, size: int, entry: int) -> int:
    """Add to a binary heap that has room. Returns its new size."""
    place = size
    while place and heap[place - 1 >> 1] > entry:
        heap[place] = heap[place - 1 >> 1]
        place = place - 1 >> 1
    heap[place] = entry
    return size + 1


def pop(heap: Array, size: int) -> int:
    """Remove and return the least entry. The heap is then one smaller."""
    least, entry, place = heap[0], heap[size - 1], 0
    while 2 * place + 2 < size:
        child = 2 * place + 1
        child += heap[child + 1] < heap[child]
        if entry <= heap[child]:
            break
        heap[place], place = heap[child], child
    heap[place] = entry
    return int(least)


@inlined
def _slot_of(hashes: Array, value: int) -> int:
    index = value & len(hashes) - 1
    for _ in range(_LONGEST_PROBE):
        if hashes[index] == 0 or hashes[index] == ~value:
            break
        index = index + 1 & len(hashes) - 1
    return index


@inlined
def contains(hashes: Array, value: int) -> bool:
    return bool(hashes[_slot_of(hashes, value)] == ~value)


@inlined
def add(hashes: Array, value: int) -> bool:
    """Whether a hash is new to a set. Its size is a power of two, and a crowded one forgets."""
    index = _slot_of(hashes, value)
    is_new = hashes[index] != ~value
    hashes[index] = ~value
    return bool(is_new)
