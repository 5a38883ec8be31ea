"""Putting what earlier releases stored into today's form, in memory, as it is opened.

docs/files.md lists the formats, and tests/pipeline/ has a stored folder of each.
"""
