"""Take a caller's arguments in their obvious forms, and name one that has none of them."""

import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .cards import DECK, Card
from .errors import InputError, at, quoted, shown

DateLike: TypeAlias = date | str
PathLike: TypeAlias = str | os.PathLike[str]

_Taken = TypeVar("_Taken")


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name}: expected {wanted}, not {shown(type(value).__name__)}")


def optional(take: Callable[[str, object], _Taken], name: str, value: object) -> _Taken | None:
    return None if value is None else take(name, value)


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value


def as_whole(name: str, value: object) -> int:
    """Return a whole number as an int. `1e6` and NumPy's integers count too."""
    is_whole = isinstance(value, float) and value.is_integer()
    if isinstance(value, bool) or not (is_whole or isinstance(value, numbers.Integral)):
        raise wrong_type(name, "a whole number", value)
    return int(value)  # type: ignore[call-overload, no-any-return]


def as_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not isinstance(os.fspath(value), str):
        raise wrong_type(name, "a path", value)
    if "\0" in os.fspath(value):
        raise InputError(f"{name}: a path cannot hold a null character")
    return Path(value)


def as_function(name: str, value: object) -> Callable[[str], None]:
    if not callable(value):
        raise wrong_type(name, "a function", value)
    return value


def as_list(name: str, value: object, single: type | tuple[type, ...] = str) -> list[Any]:
    """Return the items as a list. One of the type `single` stands for a list of one."""
    if isinstance(value, single):
        return [value]
    if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping):
        raise wrong_type(name, "text or a list", value)
    return list(value)


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date: write YYYY-MM-DD") from None


def as_date(name: str, value: object) -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str):
        raise wrong_type(name, "a date, or text such as 2027-01-31", value)
    with at(name):
        return parse_date(value)


def as_card(value: Any) -> Card:
    """Return a card's number, or raise TypeError for the caller to word."""
    if operator.index(value) not in DECK:
        raise TypeError
    return int(value)


class Unset(int):
    """A default of this type can be told from the same number given on purpose."""


class UnsetText(str):
    """A default of this type can be told from the same text given on purpose."""


def is_given(value: object) -> bool:
    return not isinstance(value, Unset | UnsetText)
