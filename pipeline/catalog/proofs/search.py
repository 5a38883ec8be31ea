"""Look for the easier game that is still lost, and small enough to check.

The search first looks for a knot. Next it asks the solver for a few ranks whose window is lost, and
tries them all counted, then all bound. `explain` goes on between the two: it counts or frees one
rank or card at a time, while no win soon turns up. None of this needs trust, since only the check
can pass a proof.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....checker.fast_loss import WON
from ....checker.proof import MAX_POSITIONS, Proof
from ....engine.cards import DECK, KING, rank_of
from ....engine.games import Rules
from ....engine.messages import log
from ....solver.batch import window_verdict
from ....solver.verdict import Verdict
from .checking import EasierGames, mask_of
from .knots import stuck_cards

Cards = frozenset[int]

_QUEEN = KING - 1
_RANKS = range(1, _QUEEN + 1)  # an Ace is never in the way

# Nodes for each of the solver's windows, and positions for each of the checker's games.
_QUICK_NODES, _MORE_NODES = (300, 2000), (20_000, 300_000)
_QUICK_POSITIONS = (2000, 30_000)
_MORE_POSITIONS = (20_000, 200_000, 2_000_000)
_LAST_LOOK = 8  # times as many, for the game in which a loosening ends
_MOST_TRIES = 12


class _Game(NamedTuple):
    bound: Cards
    counted: Cards = frozenset()

    def is_easier_than(self, other: "_Game") -> bool:
        return self.bound <= other.bound and self.counted <= other.bound | other.counted

    def explore(self, games: EasierGames, limit: int) -> int:
        return games.explore(mask_of(self.bound), mask_of(self.counted), limit)


def _cards_of(*ranks: int) -> Cards:
    return frozenset(card for card in DECK if rank_of(card) in ranks)


def find_proof(layout: str, rules: Rules, is_thorough: bool = False) -> Proof | None:
    """Return a proof that a position is lost, if one is found. The checker has passed it."""
    if rules.fillers:  # the checker's easier game has no empty columns
        return None
    games = EasierGames(layout, rules.take_back)
    knot = _Game(frozenset(stuck_cards(games.under)[0]))
    limits = _QUICK_POSITIONS if rules.take_back else [1]  # a card that comes back may untie it
    if knot.bound and (proof := _first_lost(games, [knot], limits)):
        return proof
    budgets = (*_QUICK_NODES, *_MORE_NODES) if is_thorough else _QUICK_NODES
    ranks = next(filter(None, (_lost_window(layout, nodes) for nodes in budgets)), _RANKS)
    cards = _cards_of(*ranks).intersection(games.under)
    proof = _first_lost(games, [_Game(frozenset(), cards), _Game(cards)], _QUICK_POSITIONS)
    if proof or not is_thorough:
        return proof
    for limit in _MORE_POSITIONS:
        if limit == _MORE_POSITIONS[-1]:
            log.info("No small proof was found. The search for a large one can take minutes.")
        if proof := _between_bound_and_free(games, _Game(cards), limit):
            return proof
    return None


def _first_lost(games: EasierGames, tries: list[_Game], limits: Sequence[int]) -> Proof | None:
    for limit in limits:
        for game in [*tries]:
            if (outcome := game.explore(games, limit)) > 0:
                return Proof(*game, outcome)
            if outcome == WON:
                tries.remove(game)
    return None


def _lost_window(layout: str, nodes: int) -> set[int]:
    """Add ranks from the Queens down until the game is not soon won, then drop the spare ones."""
    ranks, verdict = set[int](), Verdict.WINNABLE
    while verdict == Verdict.WINNABLE and len(ranks) < len(_RANKS):
        ranks.add(_QUEEN - len(ranks))
        verdict = window_verdict(layout, ranks, nodes)
    for spare in sorted(ranks, reverse=True)[:-1]:
        without = window_verdict(layout, ranks - {spare}, nodes)
        if without == Verdict.UNWINNABLE or without == verdict == Verdict.UNKNOWN:
            ranks, verdict = ranks - {spare}, without
    if verdict == Verdict.UNKNOWN:
        verdict = window_verdict(layout, ranks, 3 * nodes)
    return ranks if verdict == Verdict.UNWINNABLE else set()


def _loosenings() -> Iterator[tuple[Cards, bool]]:
    """Yield cards to count and no longer bind, and then cards to set free."""
    singles = [frozenset([card]) for card in DECK]
    yield from ((cards, False) for cards in (*map(_cards_of, _RANKS), *singles))
    yield from ((cards, True) for cards in singles)


def _between_bound_and_free(games: EasierGames, first: _Game, limit: int) -> Proof | None:
    """Loosen a game that is too large to check, by each step after which no win is soon found.

    A longer look may show that some step went too far. Then try again, knowing that.
    """
    won: list[_Game] = []
    for _ in range(_MOST_TRIES):
        chain = [first]
        for cards, are_freed in _loosenings():
            bound, counted = chain[-1]
            if are_freed:
                game = _Game(bound, counted - cards)
            else:
                game = _Game(bound - cards, counted | (bound & cards))
            if game == chain[-1] or any(map(game.is_easier_than, won)):
                continue
            if (outcome := game.explore(games, limit)) > 0:
                return Proof(*game, outcome)
            (won if outcome == WON else chain).append(game)
        known = len(won)
        for game in reversed(chain):
            if (outcome := game.explore(games, min(_LAST_LOOK * limit, MAX_POSITIONS))) > 0:
                return Proof(*game, outcome)
            if outcome != WON:
                break
            won.append(game)
        if len(won) == known:
            break
    return None


def with_fewer_cards(layout: str, proof: Proof, rules: Rules) -> Proof:
    """Free each card that the proof can do without, unless the check would then grow much."""
    games = EasierGames(layout, rules.take_back)
    limit = min(2 * proof.positions + 10_000, MAX_POSITIONS)
    for card in sorted(proof.bound | proof.counted):
        game = _Game(proof.bound - {card}, proof.counted - {card})
        proof = _first_lost(games, [game], [limit]) or proof
    return proof


def with_take_back(layout: str, *proofs: Proof) -> Proof | None:
    """Return a proof, from these, that holds even where cards may leave their foundations."""
    tries = [_Game(proof.bound, proof.counted) for proof in proofs]
    tries += [_Game(game.bound | game.counted) for game in tries]
    games = EasierGames(layout, take_back=True)
    return _first_lost(games, list(dict.fromkeys(tries)), _MORE_POSITIONS)
