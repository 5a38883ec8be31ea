"""Check a proof of loss, in code written to be read. docs/proofs.md has the argument.

A proof describes an easier game, and the check tries every line of it. A *bound* card obeys the
rules. A *counted* card needs a parent, but we forget which it took. Any other card, once exposed,
is set aside in a column of its own. Lost in that game means lost.
"""

from collections.abc import Iterator

from .proof import Proof
from .replay import cards_under

# A position gives each card's place: the card under it, or one of these. A card is
# `rank * SUITS + suit`, so `card - SUITS` goes home just before it.
ALONE, SOMEWHERE, HOME = "alone", "on some parent", "home"
Position = tuple[int | str, ...]

DECK = range(52)
SUITS = 4
ACE, KING = 0, 12


def count_lost_positions(layout: str, proof: Proof, take_back: bool = False) -> int | None:
    """Return how many positions the easier game has, or None if it is won or has too many."""
    game = EasierGame(proof, take_back)
    under = cards_under(layout)
    places = (under.get(card, HOME) for card in DECK)
    first = game.settled(tuple(ALONE if place is None else place for place in places))
    seen, to_do = {first}, [first]
    while to_do:
        position = to_do.pop()
        if set(position) == {HOME} or len(seen) > proof.positions:
            return None
        for card, place in game.moves(position):
            after = game.settled(moved(position, card, place))
            if after not in seen:
                seen.add(after)
                to_do.append(after)
    return len(seen)


def moved(position: Position, card: int, place: int | str) -> Position:
    return (*position[:card], place, *position[card + 1 :])


def rank_of(card: int) -> int:
    return card // SUITS


def of_rank(rank: int) -> range:
    return range(SUITS * rank, SUITS * (rank + 1)) if ACE <= rank <= KING else range(0)


def is_exposed(position: Position, card: int) -> bool:
    """Return whether a card is in play with none known to lie on it. A counted card yet may."""
    return position[card] != HOME and card not in position


def is_next(position: Position, card: int) -> bool:
    return rank_of(card) == ACE or position[card - SUITS] == HOME


def usable(position: Position, rank: int) -> list[int]:
    """Return the exposed cards of a rank, or none if counted cards must lie on them all."""
    exposed = [card for card in of_rank(rank) if is_exposed(position, card)]
    taken = [card for card in of_rank(rank - 1) if position[card] == SOMEWHERE]
    return exposed if len(exposed) > len(taken) else []


class EasierGame:
    def __init__(self, proof: Proof, take_back: bool) -> None:
        self.bound, self.counted, self.take_back = proof.bound, proof.counted, take_back
        self.tied = {*proof.bound, *proof.counted, *of_rank(KING)}

    def moves(self, position: Position) -> Iterator[tuple[int, int | str]]:
        for rank in range(KING + 1):
            for card in usable(position, rank):
                if is_next(position, card):
                    yield card, HOME
                if position[card] not in (ALONE, SOMEWHERE):
                    yield from self._places_for(position, card)
        if not self.take_back:
            return
        for card in range(SUITS * KING):  # all but the Kings, which have no parent
            is_on_top = position[card] == HOME and position[card + SUITS] != HOME
            if is_on_top and self._is_wanted(position, card):
                yield from self._places_for(position, card)

    def settled(self, position: Position) -> Position:
        """Return the position after all the moves that cost nothing."""
        for card in DECK:
            if not is_exposed(position, card):
                continue
            if is_next(position, card) and not self._is_wanted(position, card):
                return self.settled(moved(position, card, HOME))
            if card not in self.tied and position[card] != ALONE:
                return self.settled(moved(position, card, ALONE))
        return position

    def _places_for(self, position: Position, card: int) -> Iterator[tuple[int, int | str]]:
        parents = usable(position, rank_of(card) + 1)
        if card in self.bound:
            yield from ((card, parent) for parent in parents)
        elif card not in self.tied:
            yield card, ALONE
        elif parents:
            yield card, SOMEWHERE

    def _is_wanted(self, position: Position, card: int) -> bool:
        """Return whether a card may be better off out of its foundation."""
        rank = rank_of(card)
        if self.take_back:
            return rank_of(min(self.tied)) < rank
        children = self.tied.intersection(of_rank(rank - 1))
        may_be_needed = any(position[child] not in (HOME, ALONE) for child in children)
        return may_be_needed and any(position[lower] != HOME for lower in of_rank(rank - 2))
