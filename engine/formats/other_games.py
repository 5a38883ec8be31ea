"""Refuse a board that names other rules than those by which it would be judged."""

import re
from collections.abc import Iterable, Iterator

from ..errors import InputError, at
from ..games import GOOD_MEASURE, OUR_RULES, Game, Rules
from ..messages import log
from .text import Line, is_comment

GAME_HEADINGS = ("game", "variant")  # of a column, or as keys in JSON
TAKE_BACK_HEADING = "take_back"

_GAMES_WE_PLAY = {
    "Good Measure": Game.GOOD_MEASURE,
    "Portuguese Solitaire": Game.PORTUGUESE,
    "Portuguese": Game.PORTUGUESE,
    "Spanish Patience": Game.SPANISH_PATIENCE,
}
# These can mean nothing else, wherever they stand.
_SURE_NAMES = (
    *("Good Measure", "Portuguese Solitaire", "Spanish Patience"),
    *("Castles in Spain", "Castles of Spain", "Baker's Game", "Streets and Alleys"),
)
# These may be a person or a word, so they count only as a whole title, or under the heading "game".
_PLAIN_NAMES = (
    *("Portuguese", "Vineyard", "Martha", "Stewart", "Bisley"),
    *("Cruel", "Perseverance", "Ripple Fan", "Royal Family", "Indefatigable"),
    *("Beleaguered Castle", "Citadel", "Fortress", "FreeCell", "Klondike"),
)
_AROUND_A_TITLE = re.compile(r"solitaire|patience|variant|(?:game|deal|board)s?|[\W\d_]")
_IN_A_SENTENCE = re.compile(r"for good measure", re.IGNORECASE)


def _letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_SURE = {_letters_of(name): name for name in _SURE_NAMES}
_PLAIN = {_letters_of(name): name for name in _PLAIN_NAMES}
_FREE_CELLS = re.compile(r"\W*free ?cell *:", re.IGNORECASE)  # a heading, and not the game
_LONG_WORD = re.compile(r"[A-Za-z]{5}")


def _name_in(title: str) -> str | None:
    letters = _letters_of(_IN_A_SENTENCE.sub("", title))
    if "bakersdozen" in letters or _FREE_CELLS.match(title):
        return None
    sure = (name for key, name in _SURE.items() if key in letters)
    return next(sure, None) or _PLAIN.get(_AROUND_A_TITLE.sub("", title.lower()))


def game_named_in(title: str) -> Game | None:
    """Return the sister game that a title names, if any. Refuse a game that we do not play."""
    name = _name_in(title)
    if name and name not in _GAMES_WE_PLAY:
        raise InputError(
            f"this names {name}, a game that we do not play: see docs/rules.md, or take the name "
            "out to have it judged by other rules"
        )
    return _GAMES_WE_PLAY[name] if name else None


def refuse_other_game(title: str, rules: Rules) -> Game | None:
    """Return the game that a title names, unless these rules would give wrong verdicts for it."""
    game = game_named_in(title)
    has_the_same_moves = game == GOOD_MEASURE.game and rules.game == OUR_RULES.game
    if game not in (None, rules.game) and not has_the_same_moves:
        raise InputError(
            f"this names {Rules(game)}: give --game {game}, or take the name out to have it "
            f"judged as {rules}"
        )
    return game


def says_yes(value: object) -> bool:
    """Return whether a value of JSON, or a cell's text, is true."""
    return str(value).strip().lower() == "true"


def refuse_take_back(stated: object, rules: Rules) -> None:
    if says_yes(stated) and not rules.take_back:
        raise InputError(f"this has {TAKE_BACK_HEADING}: give --take-back, or take that out")


def of_these_rules(
    lines: Iterable[Line], file_name: str, rules: Rules, rows_say_so: bool = False
) -> Iterator[Line]:
    """Yield a file's lines, and raise if its name or one of them names another game.

    If `rows_say_so`, each row is judged by the game that it names, so any that we play may stand.
    """
    with at("the file's name"):
        game = game_named_in(file_name) if rows_say_so else refuse_other_game(file_name, rules)
    for line in lines:
        if _LONG_WORD.search(line.text):  # most lines hold only cards
            with at(f"line {line.number}"):
                if rows_say_so and not is_comment(line.text):
                    game_named_in(line.text)
                else:
                    game = refuse_other_game(line.text, rules) or game
        yield line
    if game not in (None, rules.game) and not rows_say_so:
        log.warning("This names %s: give --game %s for that game's tiers.", GOOD_MEASURE, game)
