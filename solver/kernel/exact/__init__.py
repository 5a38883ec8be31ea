"""Verdicts rest on this search. docs/solver.md argues each of its rules."""
