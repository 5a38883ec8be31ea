"""Cards, dealers, rules, notation and the replay. Standard library only."""
