"""Cards, dealers, rules, notation and file formats. Standard library only."""
