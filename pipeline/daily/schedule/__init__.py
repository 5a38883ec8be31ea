"""The schedule gives each date a deal. It is kept in the ledger, and shown in schedule.csv.

A command opens a `Draft` of the ledger, changes it in memory, and commits it: see editing.py.
"""
