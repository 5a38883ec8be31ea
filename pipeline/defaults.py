"""Defaults that the command line shows, kept where it can read them without loading anything."""

from pathlib import Path

DEFAULT_RUN = Path("data/runs/main")
DEFAULT_DEALS = 8000
DEFAULT_DAYS = 365
DEFAULT_PORT = 8013
CENSUS_FOLDER = Path("data/runs/census")
CENSUS_DEALS = 1_000_000
REPRODUCE_FOLDER = Path("data/runs/reproduce")
REPRODUCE_NODE_LIMIT = 50_000
STRATEGY_FOLDER = Path("data/runs/strategy")
STRATEGY_DEALS = 2000
PLAYS_FOLDER = Path("data/runs/plays")
PLAYS_NODE_LIMIT = 1_000_000


class Unset(int):
    """A default that can be told from the same number given on purpose."""


class UnsetText(str):
    """The same, for text."""


def is_given(value: object) -> bool:
    return not isinstance(value, Unset | UnsetText)
