"""The local server of the game page."""
