"""A catalog is made in four steps: deal, decide, check, write. Start with build.py."""
