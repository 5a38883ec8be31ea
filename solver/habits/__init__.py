"""Habits of play, and simulated players who keep them. No verdict rests on any of this."""
