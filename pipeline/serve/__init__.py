"""`play` serves the game's page on this machine."""

DEFAULT_PORT = 8013
