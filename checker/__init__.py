"""A user has to trust this. It has its own deck and rules, and shares no code with the solver."""
