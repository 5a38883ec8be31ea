"""Processes run jobs, here or on a cluster. They know nothing of what a job holds."""
