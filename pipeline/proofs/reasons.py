"""Putting a proof into words."""

from collections.abc import Iterable

from ...checker.proof import Proof
from ...checker.replay import cards_under
from ...engine.cards import KING, NAMES, rank_of, suit_of
from .knots import stuck_cards

_RANK_NAMES = "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King".split()  # noqa: SIM905


def _listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def _named(cards: Iterable[int]) -> str:
    return _listed(NAMES[card] for card in sorted(cards))


def reason_for(layout: str, proof: Proof) -> str:
    cards = proof.bound | proof.counted
    if cards and stuck_cards(cards_under(layout), cards)[0] == cards:
        return _knot_reason(layout, cards)
    if not cards:
        return "A King is in the way of a lower card of its suit, and can never move."
    return (
        f"{_named(cards)} cannot all get out of the way. No order of their moves wins, even if "
        "every other card but the Kings could be put aside at will: the check tried all "
        f"{proof.positions:,} position{'s' * (proof.positions > 1)}."
    )


def _knot_reason(layout: str, knot: frozenset[int]) -> str:
    under = cards_under(layout)
    over = {below: card for card, below in under.items()}
    hidden = under.keys() - stuck_cards(under, knot)[1]

    def whereabouts(card: int) -> str:
        if card not in under:
            return f"{NAMES[card]} is home"
        cover = over[card]
        while cover not in knot:
            cover = over[cover]
        return f"{NAMES[card]} is under {NAMES[cover]}"

    first = (
        f"None of {_named(knot)} can be the first to move"
        if len(knot) > 1
        else f"{_named(knot)} can never move"
    )
    sentences = [f"{first}, even with every other card out of the way."]
    for rank in sorted({rank_of(card) for card in knot}):
        these = _named(card for card in knot if rank_of(card) == rank)
        if rank == KING:
            sentences.append(f"Nothing ranks above {these}.")
        else:
            parents = _listed(map(whereabouts, range(4 * rank + 4, 4 * rank + 8)))
            sentences.append(f"No {_RANK_NAMES[rank + 1]} can take {these}: {parents}.")
    for suit in sorted({suit_of(card) for card in knot}):
        these = _named(card for card in knot if suit_of(card) == suit)
        needed = min(card for card in hidden if suit_of(card) == suit)
        sentences.append(f"{these} cannot go home while {whereabouts(needed)}.")
    return " ".join(sentences)
