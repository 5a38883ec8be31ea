"""Grade a winnable position: find a short line, a difficulty and a tier."""
