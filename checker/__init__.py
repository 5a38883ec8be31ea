"""What a user has to trust. It has its own deck and rules, and shares no code with the solver."""
