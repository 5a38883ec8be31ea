"""Deciding positions, and what builds on that: hints, short lines and difficulty."""
