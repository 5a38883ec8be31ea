"""The plainest solver there is: every single move, no pruning, nothing shared with the kernel."""

import random
from collections import deque

from bakers_dozen import Position


def is_winnable(position, most_positions=None, take_back=False):
    """None if that many positions do not settle it."""
    start = frozenset(column for column in position.columns if column)
    seen, stack = {start}, [start]
    while stack:
        columns = stack.pop()
        if not columns:
            return True
        if most_positions and len(seen) > most_positions:
            return None
        in_play = {card for column in columns for card in column}
        moves, plays = [], []
        for source in columns:
            card = source[-1]
            rest = columns - {source} | ({source[:-1]} if source[1:] else set())
            if card - 4 not in in_play:
                plays.append(rest)
            for target in columns:
                if target[-1] // 4 == card // 4 + 1:
                    moves.append(rest - {target} | {(*target, card)})
        for card in range(48) if take_back else ():
            if card not in in_play and card + 4 in in_play:
                parents = (each for each in columns if each[-1] // 4 == card // 4 + 1)
                moves += [columns - {target} | {(*target, card)} for target in parents]
        for after in moves + plays:
            if after not in seen:
                seen.add(after)
                stack.append(after)
    return False


def small_deal(rng: random.Random, ranks: int, columns: int, bury: bool = False) -> Position:
    """Few, deep columns and unburied top cards make losses common. The low ranks are home."""
    deck = list(range(52 - 4 * ranks, 52))
    rng.shuffle(deck)
    piles = [deck[start::columns] for start in range(columns)]
    if bury:
        piles = [sorted(pile, key=lambda card: card // 4 != 12) for pile in piles]
    return Position(tuple(map(tuple, piles)))


def wander(rng: random.Random, position: Position, moves: int):
    """Play at random. Returns the position reached and the moves made."""
    made = []
    while len(made) < moves and (legal := position.legal_moves()):
        made.append(rng.choice(legal))
        position = position.play(made[-1])
    return position, made


def fewest_moves(position):
    distance, queue = {position: 0}, deque([position])
    while not (position := queue.popleft()).is_won:
        for after in map(position.play, position.legal_moves()):
            if after not in distance:
                distance[after] = distance[position] + 1
                queue.append(after)
    return distance[position]
