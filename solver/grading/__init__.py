"""Short lines, difficulty and tiers."""
