"""`plays` checks a log of games, ranks each day's winners, and tells what it shows of the tiers."""

from pathlib import Path

PLAYS_FOLDER = Path("data/runs/plays")
PLAYS_NODE_LIMIT = 1_000_000
