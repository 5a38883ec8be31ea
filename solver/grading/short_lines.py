"""Short solutions, and how short one could be."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...engine.cards import suit_of
from ...engine.notation import parse_moves
from ...engine.rules import Position
from ...native.primitives import Array
from ..bridge import buffers, decode_moves, encode_layout, encode_moves
from ..kernel.exact.memo import NOGOOD, SLOT
from ..kernel.game.single_moves import MAX_SINGLE_MOVES
from ..kernel.heuristics.beam import BEAM, Beam, Taste, beam_search
from ..kernel.heuristics.containers import NODE
from ..solve import require_win
from .library import GRADER

_TASTE = Taste(13, 7, 15, 18, 18, 8, 24)
_TASTE_SPREAD = 16
_FIRST_WIDTH = 80
_MOST_SLOTS = 1 << 22


class _Effort(NamedTuple):
    """More beams, each with its own taste and starting point, for a line that is still long."""

    while_over: int  # moves that are not plays
    rounds: int
    width: int
    patience: int


_EFFORTS = (
    _Effort(28, 4, 60, 0),
    _Effort(36, 12, 100, 0),
    _Effort(42, 8, 60, 200),
    _Effort(48, 6, 1000, 0),
    _Effort(48, 30, 200, 1000),
    _Effort(48, 4, 2500, 300),
)


@dataclass(frozen=True, slots=True)
class ShortLine:
    """The shortest known solution. No solution has fewer moves than `lower_bound`."""

    solution: str
    par: int
    lower_bound: int

    @property
    def is_shortest(self) -> bool:
        return self.par == self.lower_bound


def lower_bound(position: Position) -> int:
    """Each card is played once, and one over a lower card of its suit must first move aside."""
    return sum(
        1 + any(under < card and suit_of(under) == suit_of(card) for under in column[:depth])
        for column in position.columns
        for depth, card in enumerate(column)
    )


def shorten(position: Position, solution: str) -> ShortLine:
    """Improve a line that the exact solver found. The result has been replayed."""
    layout, plays = encode_layout(position), len(position.cards)
    line = _improve(layout, encode_moves(parse_moves(solution)), Beam(_FIRST_WIDTH, _TASTE, 0, 0))
    draw = random.Random(0).random  # the one stream that Python promises never to change
    for effort in _EFFORTS:
        for _ in range(effort.rounds):
            if len(line) - plays <= effort.while_over:
                break
            taste = Taste(*(weight + round((2 * draw() - 1) * _TASTE_SPREAD) for weight in _TASTE))
            follow = int(draw() ** 2 * len(line) * 0.6)
            line = _improve(layout, line, Beam(effort.width, taste, follow, effort.patience))
    short = decode_moves(line)
    require_win(position.layout, short)
    return ShortLine(short, len(line), lower_bound(position))


def _power_of_two_over(count: int) -> int:
    return min(1 << count.bit_length(), _MOST_SLOTS)


def _improve(layout: Array, guide: Array, beam: Beam) -> Array:
    size = _power_of_two_over(beam.width * beam.patience * 16)
    exact_tables = (buffers.scratch, np.zeros(size, SLOT), np.empty(size, NOGOOD))
    nodes = np.empty(len(guide) * (beam.width + 1) + 1, NODE)
    queue = np.empty((beam.width + 1) * MAX_SINGLE_MOVES, "i8")
    seen = np.zeros(_power_of_two_over(len(nodes) * (16 if beam.patience else 3)), "i8")
    line, beams = guide.copy(), np.array([beam], BEAM)
    return line[: GRADER.call(beam_search, *exact_tables, nodes, queue, seen, layout, beams, line)]
