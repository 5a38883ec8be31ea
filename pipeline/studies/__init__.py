"""Commands that measure the game or the solver, and leave no catalog."""
