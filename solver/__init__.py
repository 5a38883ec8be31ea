"""Decide positions, and build on that: hints, short lines and difficulty."""
