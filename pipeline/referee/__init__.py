"""`plays`: checking a log of games, and what it shows of the tiers and the players."""
