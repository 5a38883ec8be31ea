"""Screen deals of Baker's Dozen solitaire. The names in `__all__` are the public API."""
