"""What `verify` checks. Nothing here loads the solver."""
