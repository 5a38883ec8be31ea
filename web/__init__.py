"""The game, as a browser runs it."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
