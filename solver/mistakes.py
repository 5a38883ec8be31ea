"""Find the move that threw the win away, for hints, `plays` and `strategy`.

A lost game stays lost, so the answer is found by halving. A position that the solver cannot decide
is passed over, and never guessed.
"""

from collections.abc import Callable, Sequence

from .verdict import Verdict

FROM_THE_START = 0

# It decides some positions, each named by its game's place in the list and the moves made in it.
Decider = Callable[[list[tuple[int, int]]], Sequence[Verdict]]


class _Doubt:
    """A _Doubt holds what is known of one lost game, and the positions still to be decided."""

    def __init__(self, moves: int) -> None:
        self.last_won, self.first_lost = -1, moves
        self.undecided = list(range(moves))

    def take_middle(self) -> int:
        return self.undecided.pop(len(self.undecided) // 2)

    def learn(self, moves: int, verdict: Verdict) -> None:
        if verdict == Verdict.WINNABLE:
            self.last_won = moves
        elif verdict == Verdict.UNWINNABLE:
            self.first_lost = moves
        self.undecided = [each for each in self.undecided if self.last_won < each < self.first_lost]

    @property
    def losing_move(self) -> int | None:
        return self.first_lost if self.first_lost == self.last_won + 1 else None


def losing_moves(lengths: Sequence[int], decide: Decider) -> list[int | None]:
    """Return the number of the move that lost each of some lost games, of so many moves.

    It is FROM_THE_START if the deal could never be won, and None if the solver could not tell. The
    games are halved side by side, so that `decide` can work on a batch.
    """
    doubts = [_Doubt(length) for length in lengths]
    while any(doubt.undecided for doubt in doubts):
        asked = [(game, each.take_middle()) for game, each in enumerate(doubts) if each.undecided]
        for (game, moves), verdict in zip(asked, decide(asked), strict=True):
            doubts[game].learn(moves, verdict)
    return [doubt.losing_move for doubt in doubts]
