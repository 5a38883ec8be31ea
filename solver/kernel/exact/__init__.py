"""The search that verdicts rest on. docs/solver.md argues each of its rules."""
