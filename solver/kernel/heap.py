"""Keep a binary heap of numbers in an array that the caller provides."""

from ...native.primitives import Array, inlined


@inlined
def push(heap: Array, size: int, entry: int) -> int:
    """Add to a binary heap that has room, and return its new size."""
    place = size
    while place > 0:
        above = (place - 1) // 2
        if heap[above] <= entry:
            break
        heap[place], place = heap[above], above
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
