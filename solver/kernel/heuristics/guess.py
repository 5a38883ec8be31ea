"""A guess at the moves still to come, in 64ths of a move. The beam keeps the tableaus guessed best.

The guess is the sum of a part for each card and a part for the tableau as a whole. A *guesser*
holds the weights, and a plan of the order in which the cards go home.

benchmarks/fit_guess.py fits the weights in guess.json.
"""

import itertools
import json
from pathlib import Path

import numpy as np

from ....native.primitives import Record, count, inlined, lookup_table, lowest
from ..bits import CLUBS, DECK, lower_in_suit, lower_ranks, ranks_present, tally
from ..game.parking import PARKING, cleared, to_park
from ..game.relaxed import holes
from ..game.state import State, buried, free, wanted

A_MOVE = 64
WEIGHTS_FILE = Path(__file__).with_name("guess.json")

# A card *blocks* if it lies over a lower one, and *must* move if that is of its own suit.
GROUPS = {
    "gap": 4 * 8,  # by whether it floats, whether it must, and the ranks between
    "blocked": 4,  # by how many lower cards it lies over
    "rank": 13,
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

GUESSER = np.dtype(
    [
        ("weights", "i8", WEIGHT_COUNT),
        ("sooner", "i8", 52),  # the plan: for each card, those that go home before it
        ("against_plan", "i8"),  # the cards that it moves aside
        ("parking", PARKING),
    ],
    align=True,
)


@inlined
def card_guess(guesser: Record, card: int, beneath: int, floats: int) -> int:
    """The part of the guess that one card in play stands for. Only its own move changes it."""
    weights, blocked = guesser.weights, beneath & lower_ranks(card)
    must = min(blocked & lower_in_suit(card), 1)
    gap = min((card >> 2) - (lowest(blocked) >> 2), 7) if blocked else 0
    total = A_MOVE + weights[_GAP + 16 * floats + 8 * must + gap]
    if blocked:
        total += weights[_BLOCKED + min(count(blocked), 4) - 1] + weights[_RANK + (card >> 2)]
    if beneath & guesser.sooner[card] and not must:
        total += weights[_AGAINST_PLAN + floats]
    return int(total)


@inlined
def _parking_guess(guesser: Record, start: Record, state: State) -> int:
    """The table's figure, less what the cards' own guesses already hold of it."""
    weights = guesser.weights[_PARKING:]
    in_place = ~cleared(guesser.parking, state.key)
    return int(
        weights[0] * to_park(guesser.parking, state.key)
        + weights[1] * count(in_place & start.blockers)
        + weights[2] * count(in_place & start.suit_blockers)
        + weights[3] * count(in_place & guesser.against_plan)
    )


@inlined
def tableau_guess(guesser: Record, start: Record, state: State, blocking: int, must: int) -> int:
    """The part of the guess that depends on the whole tableau."""
    weights, hole_counts = guesser.weights, holes(start, state)
    with_hole = ranks_present(hole_counts)
    with_two = ranks_present(hole_counts - (with_hole & CLUBS))
    no_hole = ~(with_hole >> 4)
    no_parent = ~(ranks_present(tally(free(state))) >> 4)
    stranded, room, far = weights[_STRANDED:], weights[_ROOM:], weights[_FAR:]
    wanted_as_parent = ranks_present(tally(blocking)) << 4
    none_to_come = ~ranks_present(tally(buried(state) >> 4))
    begun = ranks_present(tally(state.home))

    # Cards with nowhere to go.
    guess = stranded[0] * count(no_hole & blocking & state.anchors)
    guess += stranded[1] * count(no_hole & blocking & buried(state))
    guess += stranded[2] * count(no_hole & blocking & state.floating)
    guess += stranded[3] * count(no_hole & must)
    guess += stranded[4] * count(no_parent & blocking)
    guess += stranded[5] * count(no_hole & state.floating)
    guess += stranded[6] * count(~(with_two >> 4) & blocking)
    guess += stranded[7] * count(no_hole & blocking & none_to_come)

    # Holes and columns, the next cards to play, and parents that have gone home too soon.
    guess += room[0] * count(~with_hole & wanted_as_parent & CLUBS)
    guess += room[1] * count(with_hole & CLUBS) + room[2] * count(with_two & CLUBS)
    guess += room[3] * count(state.anchors)
    guess += room[4] * count(wanted(state.home) & buried(state))
    guess += room[5] * count(wanted(state.home) << 4 & buried(state))
    guess += room[6] * count(state.home & blocking << 4)
    guess += room[7] * count(state.home & wanted_as_parent)

    # Cards far from home, and suits that lag behind the others.
    guess += far[0] * count(~state.home << 4 & begun)
    guess += far[1] * count(~state.home << 12 & DECK)
    guess += far[2] * count(~state.home << 24 & DECK)
    guess += far[3] * count(~state.home & begun >> 12)
    return int(guess + _parking_guess(guesser, start, state))
