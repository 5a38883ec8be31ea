"""Define habits of play, and simulate players who keep them. No verdict rests on any of this."""
