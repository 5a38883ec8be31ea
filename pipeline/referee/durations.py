"""Read a length of time as a log may spell it: 95, 95.5, 1:35, 1m 35s or PT1M35S."""

import re

from ...engine.errors import InputError, quoted

_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?"
_SPELLINGS = [
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in (
        rf"(?P<s>{_NUMBER}(?:e[-+]?\d\d?)?)",
        rf"(?:(?P<h>\d{{1,6}}):)?(?P<m>\d{{1,6}}):(?P<s>{_NUMBER})",
        rf"(?:PT)?(?=\d)(?:(?P<h>{_NUMBER}) ?(?:h|hrs?|hours?) ?)?"
        rf"(?:(?P<m>{_NUMBER}) ?(?:m|mins?|minutes?) ?)?"
        rf"(?:(?P<s>{_NUMBER}) ?(?:s|secs?|seconds?))?",
    )
]
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_GROUPED = re.compile(r"[1-9]\d{0,2},\d{3}")  # a thousand and more, or one and a little
_DIGITS_AND_MARKS = re.compile(r"\d[\d.,: ]*(?:e[-+]?\d+)?", re.IGNORECASE)
_MOST_SECONDS = 10**9


def seconds_in(text: str) -> float | None:
    """Return the seconds, or None for a number such as 1,234 that has no one meaning."""
    if _GROUPED.fullmatch(text):
        return None
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(text):
            parts = {unit: part for unit, part in found.groupdict().items() if part}
            seconds = sum(
                _SECONDS_IN[unit] * float(part.replace(",", ".")) for unit, part in parts.items()
            )
            return round(seconds, 3) if seconds < _MOST_SECONDS else None
    if _DIGITS_AND_MARKS.fullmatch(text):
        return None
    raise InputError(f"{quoted(text)} is not a length of time")
