"""Refuse a board that names another game, which we would answer for by the wrong rules."""

import re
from collections.abc import Iterable, Iterator

from ..errors import InputError, at
from .text import Line

GAME_HEADINGS = ("game", "variant")  # of a column, or as keys in JSON

# These can mean nothing else, wherever they stand.
_SURE_NAMES = ("Castles in Spain", "Spanish Patience", "Portuguese Solitaire", "Baker's Game")
# These may be a person or a word, so they count only as a whole title, or under the heading "game".
_PLAIN_NAMES = (
    "Portuguese",
    "Vineyard",
    "Martha",
    "Cruel",
    "Perseverance",
    "Ripple Fan",
    "Beleaguered Castle",
    "FreeCell",
    "Klondike",
)
_AROUND_A_TITLE = re.compile(r"solitaire|patience|variant|game|deal|[\W\d_]")


def _letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_SURE = {_letters_of(name): name for name in _SURE_NAMES}
_PLAIN = {_letters_of(name): name for name in _PLAIN_NAMES}
_FREE_CELLS = re.compile(r"\W*free ?cell *:", re.IGNORECASE)  # a heading, and not the game
_LONG_WORD = re.compile(r"[A-Za-z]{5}")


def refuse_other_game(title: str) -> None:
    letters = _letters_of(title)
    if "bakersdozen" in letters or _FREE_CELLS.match(title):
        return
    named = [name for key, name in _SURE.items() if key in letters]
    if plain := _PLAIN.get(_AROUND_A_TITLE.sub("", title.lower())):
        named.append(plain)
    if named:
        raise InputError(
            f"this names {named[0]}, whose rules are not those of Baker's Dozen. docs/rules.md "
            "says which verdicts carry over. To have it judged by our rules, take the name out"
        )


def of_our_game(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines, and raise at one that names another game."""
    for line in lines:
        if _LONG_WORD.search(line.text):  # most lines hold only cards
            with at(f"line {line.number}"):
                refuse_other_game(line.text)
        yield line
