"""These modules check a catalog and its run for `verify`. Only searching.py loads the solver."""
