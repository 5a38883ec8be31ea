"""Searches that may miss a win. No verdict rests on them."""
