"""`strategy` measures which habits win games, by simulated players and by the solver alone."""
