"""Positions and moves, as the compiled searches see them."""
