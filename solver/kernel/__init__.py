"""The compiled searches. docs/solver.md explains them in the same words."""
