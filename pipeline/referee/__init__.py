"""`plays` checks a log of games, and tells what it shows of the tiers and the players."""

from pathlib import Path

PLAYS_FOLDER = Path("data/runs/plays")
PLAYS_NODE_LIMIT = 1_000_000
