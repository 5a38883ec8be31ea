"""The check of a proof of loss, written to be read. docs/proofs.md has the argument.

A proof describes an easier game, and the check tries every line of it. A *bound* card obeys the
rules. A *counted* card needs a parent, but we forget which it took. Any other card, once exposed,
is set aside in a column of its own. Lost in that game means lost.
"""

from collections.abc import Iterator

from .proof import Proof
from .replay import cards_under

# A position gives each card's place: the card under it, or one of these. A card is
# `rank * 4 + suit`, so `card - 4` goes home just before it.
ALONE, SOMEWHERE, HOME = "alone", "on some parent", "home"
Position = tuple[int | str, ...]

DECK = range(52)
KING = 12


def count_lost_positions(layout: str, proof: Proof, take_back: bool = False) -> int | None:
    """How many positions the easier game has. None if it is won, or has more than stated."""
    game = EasierGame(proof, take_back)
    under = cards_under(layout)
    first = game.settled(tuple(ALONE if (p := under.get(c, HOME)) is None else p for c in DECK))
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


def of_rank(rank: int) -> range:
    return range(4 * rank, 4 * rank + 4) if 0 <= rank <= KING else range(0)


def is_exposed(position: Position, card: int) -> bool:
    """As far as we know. A counted card may yet lie on it."""
    return position[card] != HOME and card not in position


def is_next(position: Position, card: int) -> bool:
    return card < 4 or position[card - 4] == HOME


def usable(position: Position, rank: int) -> list[int]:
    """The exposed cards of a rank, unless counted cards must lie on them all."""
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
        for card in range(4 * KING):
            is_on_top = position[card] == HOME and position[card + 4] != HOME
            if is_on_top and self._is_wanted(position, card):
                yield from self._places_for(position, card)

    def settled(self, position: Position) -> Position:
        """After all the moves that cost nothing."""
        for card in DECK:
            if not is_exposed(position, card):
                continue
            if is_next(position, card) and not self._is_wanted(position, card):
                return self.settled(moved(position, card, HOME))
            if card not in self.tied and position[card] != ALONE:
                return self.settled(moved(position, card, ALONE))
        return position

    def _places_for(self, position: Position, card: int) -> Iterator[tuple[int, int | str]]:
        parents = usable(position, card // 4 + 1)
        if card in self.bound:
            yield from ((card, parent) for parent in parents)
        elif card not in self.tied:
            yield card, ALONE
        elif parents:
            yield card, SOMEWHERE

    def _is_wanted(self, position: Position, card: int) -> bool:
        """Whether it may be better off out of its foundation."""
        rank = card // 4
        if self.take_back:
            return min(self.tied) // 4 < rank
        may_need_it = [
            c for c in self.tied & {*of_rank(rank - 1)} if position[c] not in (HOME, ALONE)
        ]
        return bool(may_need_it) and any(position[c] != HOME for c in of_rank(rank - 2))
