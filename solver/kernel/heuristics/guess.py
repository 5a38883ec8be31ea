"""Guess the moves still to come, in 64ths of a move. The beam keeps the tableaus guessed best.

The guess is the sum of a part for each card and a part for the tableau as a whole. A *guesser*
holds the weights, and a plan of the order in which the cards go home.

benchmarks/fit_guess.py fits the weights in guess.json.
"""

import itertools
import json
from pathlib import Path

from ....native.primitives import Record, count, inlined, lookup_table, lowest, record_type
from ..bits import CLUBS, DECK, lower_in_suit, lower_ranks, lowered, raised, ranks_with, tally
from ..cards import DECK_SIZE, RANKS, SUITS, rank_of
from ..game.parking import PARKING, cleared, to_park
from ..game.relaxed import holes
from ..game.state import State, buried, free, wanted

A_MOVE = 64
WEIGHTS_FILE = Path(__file__).with_name("guess.json")

_GAPS, _MOST_BLOCKED = 8, 4

# A card *blocks* if it lies over a lower one, and *must* move if that is of its own suit.
GROUPS = {
    "gap": 2 * 2 * _GAPS,  # by whether it floats, whether it must, and the ranks between
    "blocked": _MOST_BLOCKED,  # by how many lower cards it lies over
    "rank": RANKS,
    "against_plan": 2,  # it lies over a card that the plan sends home sooner
    "parking": 4,
    "stranded": 8,
    "room": 8,
    "far_from_home": 4,
}
_GAP, _BLOCKED, _RANK, _AGAINST_PLAN, _PARKING, _STRANDED, _ROOM, _FAR, WEIGHT_COUNT = (
    itertools.accumulate(GROUPS.values(), initial=0)
)

_fitted = json.loads(WEIGHTS_FILE.read_bytes())
FITTED = lookup_table([weight for name in GROUPS for weight in _fitted[name]])

GUESSER = record_type(
    weights=("i8", WEIGHT_COUNT),
    sooner=("i8", DECK_SIZE),  # the plan: for each card, those that go home before it
    against_plan="i8",  # the cards that it moves aside
    parking=PARKING,
)


@inlined
def card_guess(guesser: Record, card: int, beneath: int, floats: int) -> int:
    """Return the part of the guess that a card in play stands for. Only its own move alters it."""
    weights, blocked = guesser.weights, beneath & lower_ranks(card)
    must = min(blocked & lower_in_suit(card), 1)
    gap = min(rank_of(card) - rank_of(lowest(blocked)), _GAPS - 1) if blocked else 0
    total = A_MOVE + weights[_GAP + (2 * floats + must) * _GAPS + gap]
    if blocked:
        total += weights[_BLOCKED + min(count(blocked), _MOST_BLOCKED) - 1]
        total += weights[_RANK + rank_of(card)]
    if beneath & guesser.sooner[card] and not must:
        total += weights[_AGAINST_PLAN + floats]
    return int(total)


@inlined
def _parking_guess(guesser: Record, start: Record, state: State) -> int:
    """Return the parking table's figure, less what the cards' own guesses already hold of it."""
    weights = guesser.weights[_PARKING:]
    in_place = ~cleared(guesser.parking, state.key)
    return int(
        weights[0] * to_park(guesser.parking, state.key)
        + weights[1] * count(in_place & start.blockers)
        + weights[2] * count(in_place & start.suit_blockers)
        + weights[3] * count(in_place & guesser.against_plan)
    )


def _ranks_away(home: int, ranks: int) -> int:
    """Return the cards that have at least so many of their suit to wait for."""
    return ~home << SUITS * ranks


@inlined
def tableau_guess(guesser: Record, start: Record, state: State, blocking: int, must: int) -> int:
    """Return the part of the guess that depends on the whole tableau."""
    weights, hole_counts = guesser.weights, holes(start, state)
    with_hole = ranks_with(hole_counts, 1)
    with_two = ranks_with(hole_counts, 2)
    no_hole = ~lowered(with_hole)
    no_parent = ~lowered(ranks_with(tally(free(state)), 1))
    stranded, room, far = weights[_STRANDED:], weights[_ROOM:], weights[_FAR:]
    wanted_as_parent = raised(ranks_with(tally(blocking), 1))
    none_to_come = ~ranks_with(tally(lowered(buried(state))), 1)
    begun = ranks_with(tally(state.home), 1)

    # Cards with nowhere to go.
    guess = stranded[0] * count(no_hole & blocking & state.anchors)
    guess += stranded[1] * count(no_hole & blocking & buried(state))
    guess += stranded[2] * count(no_hole & blocking & state.floating)
    guess += stranded[3] * count(no_hole & must)
    guess += stranded[4] * count(no_parent & blocking)
    guess += stranded[5] * count(no_hole & state.floating)
    guess += stranded[6] * count(~lowered(with_two) & blocking)
    guess += stranded[7] * count(no_hole & blocking & none_to_come)

    # Holes and columns, the next cards to play, and parents that have gone home too soon.
    guess += room[0] * count(~with_hole & wanted_as_parent & CLUBS)
    guess += room[1] * count(with_hole & CLUBS) + room[2] * count(with_two & CLUBS)
    guess += room[3] * count(state.anchors)
    guess += room[4] * count(wanted(state.home) & buried(state))
    guess += room[5] * count(raised(wanted(state.home)) & buried(state))
    guess += room[6] * count(state.home & raised(blocking))
    guess += room[7] * count(state.home & wanted_as_parent)

    # Cards far from home, and suits that lag behind the others.
    guess += far[0] * count(_ranks_away(state.home, 1) & begun)
    guess += far[1] * count(_ranks_away(state.home, 3) & DECK)
    guess += far[2] * count(_ranks_away(state.home, 6) & DECK)
    guess += far[3] * count(_ranks_away(state.home, 3) & begun)
    return int(guess + _parking_guess(guesser, start, state))
