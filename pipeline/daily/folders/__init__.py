"""Write to the folders that an export fills, and touch only the files that we wrote there."""
