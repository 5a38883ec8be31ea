"""Decide the positions along a game that has been played, by a person or a simulated player."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ...engine.errors import CheckFailed
from ...engine.games import Rules
from ...solver.batch import VERDICTS, decide_all
from ...solver.kernel.decide import ROUGH
from ...solver.verdict import Verdict
from .columns import bytes_of, column_of, replayed_moves


def trail_of(layout: str, moves: str) -> list[str]:
    """Return a game's layout before its first move, and after each.

    The moves must be legal by our rules, and in the standard spelling. It edits the text,
    which is many times quicker than `Position.trail`.
    """
    columns = layout.split("/")
    column_with = {card: place for place, column in enumerate(columns) for card in column.split()}
    trail = [layout]
    for move in moves.split():
        card, onto = move.split(">")
        columns[column_with[card]] = columns[column_with[card]][: -len(" 5S")]
        if onto != "F":
            column_with[card] = column_with[onto]
            columns[column_with[card]] += f" {card}"
        trail.append("/".join(columns))
    return trail


def layout_after(layout: str, move: str) -> str:
    return trail_of(layout, move)[-1]


def verdicts_of(layouts: Sequence[str], node_limit: int, rules: Rules) -> list[Verdict]:
    """Return the verdict on each layout. Each win has been replayed."""
    column = pa.array(layouts, pa.string())
    found = decide_all(*bytes_of(column), node_limit, ROUGH, rules)
    is_won = found.verdicts == VERDICTS.index(Verdict.WINNABLE)
    moves = replayed_moves(column, column_of(found.text, found.offsets, is_won), rules)
    for row in np.flatnonzero(is_won & (moves < 0)).tolist():
        raise CheckFailed(f"the solver's line for {layouts[row]} failed its replay, which is a bug")
    return [VERDICTS[place] for place in found.verdicts.tolist()]
