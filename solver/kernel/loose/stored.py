"""Store each class that the loose search reaches, and only once.

Classes are compared whole. A hash only picks the place to look at first.
"""

from typing import NamedTuple

from ....native.primitives import Array, Record, inlined, record_type
from ..bits import as_suit, modulo, raised, scramble
from ..cards import CLUB, DIAMOND, HEART, SPADE
from ..exact.facts import forget, named, union
from ..exact.parent_sets import PARENT_SETS, read_parent_sets, sets_of_one, write_parent_sets
from ..game.state import STATE_FIELDS, Seats, buried, read_state, write_state

CLASS = record_type(
    **STATE_FIELDS,
    lodged="i8",
    parent_sets=PARENT_SETS,  # of the frozen cards alone
    earlier="i4",  # the index of the class from which it was first reached
    step="i2",  # the step that did so
    depth="i2",  # the steps from the start
)


class Store(NamedTuple):
    classes: Array
    places: Array  # a hash table. Each entry is a class's index plus one, or else 0
    queue: Array  # a heap of the classes still to be expanded, each as its cost and its index
    seats: Seats  # those of the start, which hold for as long as a card is buried


@inlined
def add_class(store: Store, index: int, frame: Record, lodged: int) -> bool:
    """Store a frame's class at the next free index if it is new, and return whether it was."""
    sets = forget(read_parent_sets(frame.parent_sets), ~frame.frozen)
    seated = sets.clubs + 3 * sets.diamonds + 5 * sets.hearts + 7 * sets.spades
    place = modulo(scramble(frame.key + scramble(lodged + 2 * seated)), len(store.places))
    while store.places[place]:
        other = store.classes[store.places[place] - 1]
        is_alike = other.key == frame.key and other.lodged == lodged
        if is_alike and read_parent_sets(other.parent_sets) == sets:
            return False
        place = modulo(place + 1, len(store.places))
    store.places[place] = index + 1
    added = store.classes[index]
    write_state(added, read_state(frame))
    write_parent_sets(added.parent_sets, sets)
    added.lodged = lodged
    return True


def read_class(store: Store, index: int, frame: Record) -> None:
    """Make a frame a stored class."""
    state = read_state(store.classes[index])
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
