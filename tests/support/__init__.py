"""Helpers and reference solvers that the tests share."""
