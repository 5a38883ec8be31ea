"""The commands, and the runs that they build: shards, workers, catalog and schedule."""
