"""The game as a problem of ordering, for CP-SAT. docs/difficulty.md has the argument."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from ...engine.cards import Card
from ...engine.moves import Move
from ...engine.rules import Position


class _Stay(NamedTuple):
    """A time that a card may spend on a parent."""

    card: Card
    parent: Card
    happens: Any
    begins: Any
    ends: Any


class Ordering:
    """Each card may stay on so many parents in turn, and may then be parked until it goes home."""

    def __init__(self, position: Position, allowed: Mapping[Card, int], most_moves: int) -> None:
        self.model = cp_model.CpModel()
        self._covers = {
            under: card for column in position.columns for under, card in itertools.pairwise(column)
        }
        # When each card leaves each of its places. A place that it skips takes no time.
        self._times = {
            card: [self.model.new_int_var(1, most_moves, "") for _ in range(1 + n + bool(n))]
            for card, n in sorted(allowed.items())
        }
        self._detours: list[Any] = []
        self._parked: dict[Card, Any] = {}
        self._stays: dict[Card, list[_Stay]] = defaultdict(list)  # by parent
        for card in self._times:
            self._add_card(card)
        self.model.add(sum(self._detours) <= most_moves - len(self._times))
        self.model.minimize(sum(self._detours))

    def forbid_parking(self) -> None:
        """Then any solution will do."""
        self.model.add_bool_and([~is_parked for is_parked in self._parked.values()])
        self.model.clear_objective()

    def parked_cards(self, solver: Any) -> list[Card]:
        return [card for card, is_parked in self._parked.items() if solver.value(is_parked)]

    def line(self, solver: Any) -> list[Move]:
        """Of a solution that parks no card. Moves at one time do not depend on each other."""
        timed = [(times[-1], Move(card)) for card, times in self._times.items()]
        for stay in itertools.chain(*self._stays.values()):
            if solver.value(stay.happens):
                timed.append((stay.begins, Move(stay.card, stay.parent)))
        return [move for _, move in sorted(timed, key=lambda pair: solver.value(pair[0]))]

    def _add_card(self, card: Card) -> None:
        model, times = self.model, self._times[card]
        if card - 4 in self._times:
            model.add(self._times[card - 4][-1] < times[-1])
        if card in self._covers:
            model.add(self._times[self._covers[card]][0] < times[0])
        parents = [each for each in range((card | 3) + 1, (card | 3) + 5) if each in self._times]
        for place, (begins, ends) in enumerate(itertools.pairwise(times), 1):
            is_used = model.new_bool_var("")
            model.add(begins <= ends)
            model.add(begins < ends).only_enforce_if(is_used)
            model.add(begins == ends).only_enforce_if(~is_used)
            if place > 1:
                model.add_implication(is_used, self._detours[-1])
            self._detours.append(is_used)
            if place == len(times) - 1:
                self._parked[card] = is_used
                continue
            stays = [_Stay(card, each, model.new_bool_var(""), begins, ends) for each in parents]
            model.add_exactly_one([~is_used, *(stay.happens for stay in stays)])
            for stay in stays:
                self._add_stay(stay)

    def _add_stay(self, stay: _Stay) -> None:
        """The parent is uncovered first, lies still throughout, and has no other child."""
        model, (*detours, goes_home) = self.model, self._times[stay.parent]
        if stay.parent in self._covers:
            uncovered = self._times[self._covers[stay.parent]][0]
            model.add(uncovered < stay.begins).only_enforce_if(stay.happens)
        model.add(stay.ends < goes_home).only_enforce_if(stay.happens)
        for moves in detours:
            moves_first = model.new_bool_var("")
            model.add_implication(moves_first, stay.happens)
            model.add(moves < stay.begins).only_enforce_if(moves_first)
            model.add(stay.ends < moves).only_enforce_if([stay.happens, ~moves_first])
        for other in self._stays[stay.parent]:
            if other.card != stay.card:
                both = [stay.happens, other.happens]
                is_first = model.new_bool_var("")
                model.add(stay.ends < other.begins).only_enforce_if([*both, is_first])
                model.add(other.ends < stay.begins).only_enforce_if([*both, ~is_first])
        self._stays[stay.parent].append(stay)
