"""Put a proof into words."""

from collections.abc import Callable, Iterable

from ....checker.proof import Proof
from ....checker.replay import cards_under
from ....engine.cards import KING, NAMES, SUITS, card_of, rank_of, suit_of
from ....engine.games import Rules
from .knots import stuck_cards

Naming = Callable[[int], str]  # a card as "TD", or as "10♦" beside a drawing

_RANK_NAMES = "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King".split()  # noqa: SIM905


def _listed(words: Iterable[str], last_link: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {last_link} {last}" if first else last


def reason_for(layout: str, proof: Proof, rules: Rules, name: Naming = NAMES.__getitem__) -> str:
    cards = proof.bound | proof.counted
    if not cards:
        return "A King is in the way of a lower card of its suit, and can never move."
    # A knot's reason takes a card that is home to be out of reach.
    may_take_back = rules.take_back and len(cards_under(layout)) < len(NAMES)
    if not may_take_back and stuck_cards(cards_under(layout), cards)[0] == cards:
        return _knot_reason(layout, cards, name)
    named = _listed(map(name, sorted(cards)))
    if len(cards) == 1:
        claim = f"{named} cannot get out of the way in time. Wherever it goes, the game is lost"
    else:
        all_of_them = "both" if len(cards) == 2 else "all"
        claim = f"{named} cannot {all_of_them} get out of the way. No order of their moves wins"
    few = {1: "the only position", 2: "both positions"}
    tried = few.get(proof.positions, f"all {proof.positions:,} positions")
    return (
        f"{claim}, even if every other card but the Kings could be put aside at will: "
        f"the check tried {tried}."
    )


def _knot_reason(layout: str, knot: frozenset[int], name: Naming) -> str:
    under = cards_under(layout)
    over = {below: card for card, below in under.items()}
    hidden = under.keys() - stuck_cards(under, knot)[1]

    def named(cards: Iterable[int], last_link: str = "and") -> str:
        return _listed(map(name, sorted(cards)), last_link)

    def whereabouts(card: int) -> str:
        if card not in under:
            return f"{name(card)} is home"
        cover = over[card]
        while cover not in knot:
            cover = over[cover]
        return f"{name(card)} is covered by {name(cover)}"

    if len(knot) == 1:
        first = f"{named(knot)} can never move"
    elif len(knot) == 2:
        first = f"Neither {named(knot, 'nor')} can be the first to move"
    else:
        first = f"None of {named(knot)} can be the first to move"
    sentences = [f"{first}, even with every other card out of the way."]
    for rank in sorted({rank_of(card) for card in knot}):
        these = named((card for card in knot if rank_of(card) == rank), "or")
        if rank == KING:
            sentences.append(f"Nothing ranks above {these}.")
        else:
            parents = _listed(whereabouts(card_of(rank + 1, suit)) for suit in range(len(SUITS)))
            sentences.append(f"No {_RANK_NAMES[rank + 1]} can take {these}: {parents}.")
    for suit in sorted({suit_of(card) for card in knot}):
        these = named(card for card in knot if suit_of(card) == suit)
        needed = min(card for card in hidden if suit_of(card) == suit)
        sentences.append(f"{these} cannot go home while {whereabouts(needed)}.")
    return " ".join(sentences)
