"""Jobs, and the processes that run them: here, or on a cluster."""
