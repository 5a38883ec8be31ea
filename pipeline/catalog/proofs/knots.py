"""A knot is a set of cards of which none can be the first to move.

web/page/bakers-dozen/game/knot.js is the same in JavaScript, and a test holds the two equal.
"""

from collections.abc import Mapping, Set

Under = Mapping[int, int | None]  # for each card in play, the card that it lies on


def stuck_cards(under: Under, bound: Set[int] | None = None) -> tuple[set[int], set[int]]:
    """Return the exposed cards that can never move, and all cards that are ever exposed.

    Cards that are not bound vanish when they are in the way, and every card that was ever exposed
    stays on offer as a parent. So what is stuck here is stuck in any game.
    """
    tops = under.keys() - under.values()
    seen, ranks_seen = set(tops), {card // 4 for card in tops}
    wanted = {card for card in under if card - 4 not in under}
    while True:
        while reached := wanted & seen:
            wanted = wanted - reached | {card + 4 for card in reached}
        first_kept = {card % 4: card for card in wanted}
        leaving = {
            card
            for card in tops
            if card < first_kept[card % 4]
            or card // 4 + 1 in ranks_seen
            or (bound is not None and card not in bound and card < 48)
        }
        if not leaving:
            return {card for card in tops if under[card] is not None}, seen
        uncovered = {below for card in leaving if (below := under[card]) is not None}
        tops = tops - leaving | uncovered
        seen |= uncovered
        ranks_seen |= {card // 4 for card in uncovered}


def smallest_knot(under: Under) -> set[int]:
    """Return a knot of which no card can be spared, or an empty set if there is no knot."""
    if not stuck_cards(under)[0]:
        return set()
    knots = []
    for order in (sorted(under), sorted(under, reverse=True)):
        bound = set(under)
        for card in order:
            if stuck_cards(under, bound - {card})[0]:
                bound.remove(card)
        knots.append(stuck_cards(under, bound)[0])
    return min(knots, key=len)
