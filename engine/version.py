"""The program's version."""

VERSION = "1.2.0"
