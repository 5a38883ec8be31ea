"""The errors that users meet. Each message is one line that names the cause and the place."""


class BakersDozenError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(BakersDozenError, ValueError):
    """An argument, a file or a folder cannot be used. The program exits with status 2."""


class CheckFailed(BakersDozenError):
    """Something that should hold does not. The program exits with status 1."""


class IllegalMove(CheckFailed):
    """A well-formed move breaks the rules."""


def quoted(text: str, most: int = 40) -> str:
    """Users' text, made safe and short enough for a one-line message."""
    return repr(text if len(text) <= most else text[:most] + "…")


def require_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {value:,}")
