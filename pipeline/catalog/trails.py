"""Decide the positions along a game that has been played, by a person or a simulated player."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...engine.errors import CheckFailed
from ...solver.batch import VERDICTS, decide_all
from ...solver.kernel.exact.decide import ROUGH
from ...solver.mistakes import losing_moves
from ...solver.verdict import Verdict
from .columns import bytes_of, column_of, replayed_moves


class Trail(NamedTuple):
    """A trail has one game's layout before the first move, and after each."""

    layouts: list[str]

    # The start, as 0, and the number of each move but the hops. A hop takes a card from one parent
    # to another. It can be made backwards, so it never changes a verdict.
    steps: list[int]


def trail_of(layout: str, moves: str) -> Trail:
    """Return a game's trail. The moves must be legal, and in the standard spelling.

    It edits the text, which is many times quicker than `Position.trail`.
    """
    columns = layout.split("/")
    column_with = {card: place for place, column in enumerate(columns) for card in column.split()}
    trail = Trail([layout], [0])
    for number, move in enumerate(moves.split(), 1):
        card, onto = move.split(">")
        rest = columns[column_with[card]][:-3]
        columns[column_with[card]] = rest
        if onto != "F":
            column_with[card] = column_with[onto]
            columns[column_with[card]] += f" {card}"
        trail.layouts.append("/".join(columns))
        is_hop = rest != "" and rest[-2] == onto[0]
        if not is_hop:
            trail.steps.append(number)
    return trail


def layout_after(layout: str, move: str) -> str:
    return trail_of(layout, move).layouts[-1]


def verdicts_of(layouts: Sequence[str], node_limit: int) -> list[Verdict]:
    """Return the verdict on each layout. Each win has been replayed."""
    column = pa.array(layouts, pa.string())
    found = decide_all(*bytes_of(column), node_limit, ROUGH)
    is_won = found.verdicts == VERDICTS.index(Verdict.WINNABLE)
    moves = replayed_moves(column, column_of(found.text, found.offsets, is_won))
    for row in np.flatnonzero(is_won & (moves < 0)).tolist():
        raise CheckFailed(f"the solver's line for {layouts[row]} failed its replay, which is a bug")
    return [VERDICTS[place] for place in found.verdicts.tolist()]


def outcomes_of(trails: Sequence[Trail], node_limit: int) -> list[tuple[Verdict, int | None]]:
    """Return the verdict on each game's last position, and the move that lost it, if known."""
    verdicts = verdicts_of([trail.layouts[-1] for trail in trails], node_limit)
    lost = [game for game, verdict in enumerate(verdicts) if verdict == Verdict.UNWINNABLE]

    def layout_at(place: int, step: int) -> str:
        trail = trails[lost[place]]
        return trail.layouts[trail.steps[step]]

    def decide(asked: list[tuple[int, int]]) -> list[Verdict]:
        return verdicts_of([layout_at(*each) for each in asked], node_limit)

    losing_steps = losing_moves([len(trails[game].steps) - 1 for game in lost], decide)
    lost_at = {
        game: trails[game].steps[step]
        for game, step in zip(lost, losing_steps, strict=True)
        if step is not None
    }
    return [(verdict, lost_at.get(game)) for game, verdict in enumerate(verdicts)]
