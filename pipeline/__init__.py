"""The commands live here, in layers. Start with screen.py; CONTRIBUTING.md has the map.

A folder's defaults are in its `__init__.py`, where `--help` reads them without loading the rest.
"""
