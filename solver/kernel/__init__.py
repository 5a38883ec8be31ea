"""These are the compiled searches. docs/solver.md explains them in the same words.

All here is plain Python of the kind that `native` compiles: it allocates nothing, and never
indexes an array from its end. An `assert` states what a function relies on. It costs nothing
as a rule, and is tested in the checked and the plain mode.
"""
