"""All that is known of earlier formats. What is opened is put into today's form here, in memory.

docs/files.md lists the formats, and tests/pipeline/ has a stored folder of each.
"""
