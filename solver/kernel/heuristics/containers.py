"""Stored tableaus, a queue and a set, each in an array that the caller provides."""

from ....native.primitives import Array, Record, inlined
from ..game.state import STATE_FIELDS, Seats, read_state, write_state
from ..game.tableau import Tableau

_LONGEST_PROBE = 64

TABLEAU_FIELDS = [*STATE_FIELDS, *((name, "i8") for name in Seats._fields)]


@inlined
def tableau_at(node: Record) -> Tableau:
    return Tableau(read_state(node), Seats(node.low, node.high))


@inlined
def write_tableau(node: Record, tableau: Tableau) -> None:
    write_state(node, tableau.state)
    node.low, node.high = tableau.seats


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
    assert value >= 0 and not len(hashes) & len(hashes) - 1, "a hash, and a power of two"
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
