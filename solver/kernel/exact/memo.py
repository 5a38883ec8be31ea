"""What a search has proved: a verdict for each relaxed key, and the nogoods under it.

Keys and facts are compared whole. A hash only picks the slot to look at first.
"""

import numpy as np

from ....native.primitives import Array, Record, count, inlined
from ..bits import scramble
from .facts import Facts, common, forget, implies, named, no_facts, union, without
from .pools import POOLS, read_pools, write_pools

# `step` is the one by which the oracle won from the key.
SLOT = np.dtype([("key", "i8"), ("status", "i4"), ("step", "i4")], align=True)

# A slot's status is LOST, or else the key is won in the relaxed game and this is its newest nogood.
LOST = -1
NO_NOGOOD = 0

# Facts, such that every position with the slot's key that holds them all is lost.
NOGOOD = np.dtype([("facts", POOLS), ("older", "i8")], align=True)

LEDGER = np.dtype(
    [
        ("nodes", "i8"),
        ("stop_at", "i8"),  # the node count at which this attempt gives up
        ("keys", "i8"),
        ("nogoods", "i8"),
        ("scanned", "i8"),
        ("noise", "i8"),
        ("seed", "i8"),
    ],
    align=True,
)

_SCANS_PER_NODE = 32  # so that the node limit bounds time, however long the lists grow


@inlined
def find(slots: Array, key: int) -> int:
    """The index of the key's slot, or the empty one where it belongs. The table is never full."""
    last = len(slots) - 1
    assert key and not last & len(slots), "a key is never 0, and a table's size is a power of two"
    index = scramble(key) & last
    while slots[index].key != key and slots[index].key != 0:
        index = (index + 1) & last
    return index


@inlined
def remember(ledger: Record, slots: Array, frame: Record, status: int) -> None:
    """Every step is progress, so no key comes twice on one path."""
    slot = slots[find(slots, frame.key)]
    assert slot.key == 0, "the key must be new"
    assert ledger.keys + 1 < len(slots), "the table must keep an empty slot"
    slot.key, slot.status, slot.step = frame.key, status, frame.step
    ledger.keys += 1


@inlined
def spend_node(ledger: Record) -> bool:
    if ledger.nodes >= ledger.stop_at:
        return False
    ledger.nodes += 1
    return True


@inlined
def _count_scan(ledger: Record) -> None:
    ledger.scanned += 1
    ledger.nodes += ledger.scanned % _SCANS_PER_NODE == 0


@inlined
def recall(ledger: Record, slot: Record, nogoods: Array, facts: Facts) -> tuple[bool, Facts]:
    """Whether a class with this slot's key and these facts is known to be lost, and of which.

    A match moves to the front, since the next class is likely to die of the same cause.
    """
    if slot.status == LOST:
        return True, no_facts()
    newer, index = NO_NOGOOD, slot.status
    _count_scan(ledger)
    while index != NO_NOGOOD and not implies(facts, read_pools(nogoods[index].facts)):
        newer, index = index, nogoods[index].older
        _count_scan(ledger)
    if index == NO_NOGOOD:
        return False, no_facts()
    if newer != NO_NOGOOD:
        nogoods[newer].older = nogoods[index].older
        nogoods[index].older, slot.status = slot.status, index
    return True, read_pools(nogoods[index].facts)


def learn(ledger: Record, slot: Record, nogoods: Array, facts: Facts) -> Facts:
    """Store a nogood, widened by older ones, and unlink those that it implies. Returns it.

    If an older one needs more only of one child, then that child may lie where either allows.
    """
    assert slot.key and slot.status != LOST, "no key comes twice on the search's path"
    ledger.nogoods += 1
    newest = kept = nogoods[ledger.nogoods]
    newest.older = slot.status
    while kept.older != NO_NOGOOD:
        older = nogoods[kept.older]
        theirs = read_pools(older.facts)
        differing = named(without(theirs, facts))
        if count(differing) == 1:
            facts = union(forget(facts, differing), common(facts, theirs))
        if implies(theirs, facts):
            kept.older = older.older
        else:
            kept = older
        _count_scan(ledger)
    write_pools(newest.facts, facts)
    slot.status = ledger.nogoods if named(facts) else LOST
    return facts
