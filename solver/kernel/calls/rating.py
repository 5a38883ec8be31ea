"""Give a board's difficulty and tier, as in "63 medium"."""

from itertools import accumulate

from ....native.primitives import Record, lookup_table
from ...grading.tiers import TIER_BOUNDS, TIERS
from ..game.board import write_layout
from ..heuristics.score import score_layout
from .message import say, say_number

_BOUNDS = lookup_table(TIER_BOUNDS)
_NAMES = lookup_table([*"".join(TIERS).encode()], "u1")
_NAME_STARTS = lookup_table([0, *accumulate(map(len, TIERS))])


def say_rating(desk: Record, board: Record) -> None:
    layout = desk.layout[: write_layout(board, desk.layout[:])]
    difficulty = score_layout(desk.scratch.start, desk.for_player, layout, desk.rules, 0)
    tier = 0
    while tier < len(_BOUNDS) and difficulty >= _BOUNDS[tier]:
        tier += 1
    desk.message.length = 0
    say_number(desk.message, difficulty)
    say(desk.message, b" ")
    say(desk.message, _NAMES[_NAME_STARTS[tier] : _NAME_STARTS[tier + 1]])
