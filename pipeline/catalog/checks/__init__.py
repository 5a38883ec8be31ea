"""These modules check a catalog and its run for `verify`. None of them loads the solver."""
