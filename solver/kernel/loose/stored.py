"""Store what the loose search reaches: states of the relaxed game, and classes under those.

States and facts are compared whole. A hash only picks the place to look at first.
"""

from typing import NamedTuple

import numpy as np

from ....native.primitives import Array, Record, inlined, record_type, records_in
from ..bits import as_suit, modulo, raised, scramble
from ..cards import CLUB, DIAMOND, HEART, SPADE
from ..exact.facts import forget, named, union
from ..exact.memo import NOGOOD
from ..exact.parent_sets import PARENT_SETS, read_parent_sets, sets_of_one, write_parent_sets
from ..game.state import STATE_FIELDS, Seats, State, buried, read_state, write_state

NONE = 0  # in place of an index, so no array's first entry is used
UNASKED = 0  # a new state's verdict
USES_A_NODE = 4
NEW = -1  # the cards that are due, in a class that has never been expanded

_STATE = record_type(
    **STATE_FIELDS,
    lodged="i8",
    newest="i4",  # the first in the list of its classes
    # The rest is the oracle's.
    earlier="i4",  # the state before this one on its path
    below="i4",  # the state under this one on its stack
    step="i2",  # the last that it has tried from here
    verdict="i2",
)

_CLASS = record_type(
    parent_sets=PARENT_SETS,  # of the frozen cards alone
    facts=PARENT_SETS,  # it stands for each class of its state that holds these
    due="i8",  # the cards whose steps must be tried, or tried again. It is queued if there are any
    state="i4",
    older="i4",  # the next in that state's list
    uses="i4",  # the first in the list of its uses
    earlier="i4",  # the class from which it was first reached
    step="i2",  # the step that did so
    depth="i2",  # the steps from the start
    delay="i2",  # those of them that count against the search's aim
)

# A use records that a class has stood for a successor of another. That is its user, whose index is
# packed with the card that moved.
_USE = record_type(user="i4", older="i4")
_PLACE, _ENTRY = np.dtype("i4"), np.dtype("i8")

_CLASS_BYTES, _ENTRY_BYTES, _NOGOOD_BYTES = _CLASS.itemsize, _ENTRY.itemsize, NOGOOD.itemsize
_BYTES_A_NODE = _CLASS_BYTES + _ENTRY_BYTES + USES_A_NODE * _USE.itemsize


class Store(NamedTuple):
    states: Array
    places: Array  # a hash table of the states' indices
    classes: Array
    queue: Array  # a heap of the classes to be expanded, each as its cost and its index
    uses: Array
    seats: Seats  # those of the start, which hold for as long as a card is buried


@inlined
def empty_store(loose: Record, slots: Array, nogoods: Array, seats: Seats) -> Store:
    """Put the states and their places where the slots were, and the rest where the nogoods were."""
    end_of_states = len(slots) - len(slots) // 4
    places = records_in(slots[end_of_states:], _PLACE)
    size = 2
    while size <= 2 * loose.budget and 2 * size <= len(places):
        size *= 2
    for place in range(size):
        places[place] = NONE
    end_of_classes = len(nogoods) * _CLASS_BYTES // _BYTES_A_NODE
    classes = records_in(nogoods[:end_of_classes], _CLASS)
    end_of_queue = end_of_classes + len(classes) * _ENTRY_BYTES // _NOGOOD_BYTES + 1
    loose.last_state = loose.last_class = loose.last_use = loose.queued = loose.scanned = 0
    return Store(
        records_in(slots[:end_of_states], _STATE),
        places[:size],
        classes,
        records_in(nogoods[end_of_classes:end_of_queue], _ENTRY),
        records_in(nogoods[end_of_queue:], _USE),
        seats,
    )


@inlined
def may_go_on(scratch: Record, store: Store) -> bool:
    """Return whether the search has nodes left, and room for one more of everything."""
    loose = scratch.loose
    most_states = min(len(store.states), len(store.places) * 3 // 4)
    loose.is_full = (
        loose.last_state + 1 >= most_states
        or loose.last_class + 1 >= len(store.classes)
        or loose.last_use + 1 >= len(store.uses)
    )
    return bool(scratch.nodes <= min(loose.stop_at, scratch.node_limit) and not loose.is_full)


def state_index(scratch: Record, store: Store, state: State, lodged: int) -> int:
    """Return the index of a state. A new one is stored, and counts as a node."""
    place = modulo(scramble(state.key + scramble(lodged)), len(store.places))
    while store.places[place] != NONE:
        other = store.states[store.places[place]]
        if other.key == state.key and other.lodged == lodged:
            return int(store.places[place])
        place = modulo(place + 1, len(store.places))
    scratch.nodes += 1
    scratch.loose.last_state += 1
    store.places[place] = scratch.loose.last_state
    added = store.states[scratch.loose.last_state]
    write_state(added, state)
    added.lodged, added.newest, added.verdict = lodged, NONE, UNASKED
    return int(scratch.loose.last_state)


def read_class(store: Store, index: int, frame: Record) -> None:
    """Make a frame a stored class."""
    state = read_state(store.states[store.classes[index].state])
    sets = read_parent_sets(store.classes[index].parent_sets)
    write_state(frame, state)
    frame.frozen = named(sets)
    frame.covered = raised(
        as_suit(sets.clubs, CLUB)
        | as_suit(sets.diamonds, DIAMOND)
        | as_suit(sets.hearts, HEART)
        | as_suit(sets.spades, SPADE)
    )
    of_the_buried = forget(sets_of_one(store.seats), ~buried(state))
    write_parent_sets(frame.parent_sets, union(sets, of_the_buried))
