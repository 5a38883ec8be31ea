"""Calling the compiled habits and players. Layouts must be sound, and in the standard spelling."""

import functools
from pathlib import Path

import numpy as np

from ...engine.cards import DECK
from ...engine.moves import Move
from ...native.library import Library
from ...native.primitives import Array
from ..bridge import decode_moves
from ..compiled import KERNEL
from ..kernel.game.start import START
from .names import Choice
from .players import GAME, play_games
from .traits import CHOICE, MOST_CHOICES, choices_in_layout

HABITS_AND_PLAYERS = Library(
    "habits and players",
    [KERNEL, Path(__file__).parent],
    {choices_in_layout: (START, "u1", CHOICE), play_games: (GAME, "u1", int, "i8", int, "i8")},
)


@functools.cache
def _move_text(card: int, onto: int) -> str:
    return str(Move(card, onto if onto in DECK else None))


def choices_in(layout: str) -> list[Choice]:
    """Every legal move."""
    found = np.empty(MOST_CHOICES, CHOICE)
    text = np.frombuffer(layout.encode(), "u1")
    listed = HABITS_AND_PLAYERS.call(choices_in_layout, np.empty(1, START), text, found)
    return [Choice(_move_text(card, onto), *rest) for card, onto, *rest in found[:listed].tolist()]


def _play(layout: str, player: int, habits: Array, seed: int) -> tuple[Array, Array]:
    game, wins = np.empty(1, GAME), np.empty(len(habits), "i8")
    text = np.frombuffer(layout.encode(), "u1")
    HABITS_AND_PLAYERS.call(play_games, game, text, player, habits, seed, wins)
    return game[0], wins


def games_won(layout: str, player: int, habits: Array, seed: int) -> Array:
    """The player plays once with each of these sets of habits. A win is 1, and a loss 0."""
    _, wins = _play(layout, player, habits, seed)
    return wins


def simulated_game(layout: str, player: int, habits: int, seed: int) -> str:
    """The moves of one game, up to its win or to where the player gave up."""
    game, _ = _play(layout, player, np.array([habits], "i8"), seed)
    return decode_moves(game["turns"]["code"][: game["length"]])
