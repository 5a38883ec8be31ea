"""What the program says while it works goes to this log. Results go to standard output."""

import logging

log = logging.getLogger("bakers_dozen")


def amount(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
