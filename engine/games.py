"""The rules are one small value: a game of the family, and whether cards may be taken back."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from .arguments import as_flag, as_text
from .cards import DECK, KING, Card, rank_of
from .errors import InputError, quoted


class Game(StrEnum):
    BAKERS_DOZEN = "bakers-dozen"
    GOOD_MEASURE = "good-measure"
    PORTUGUESE = "portuguese"
    SPANISH_PATIENCE = "spanish-patience"


class _Facts(NamedTuple):
    title: str
    flag: int  # as bakers_dozen.h has it
    fillers: frozenset[Card]
    dealers: tuple[str, ...]  # the first is the default


_KINGS = frozenset(card for card in DECK if rank_of(card) == KING)
_FACTS = {
    Game.BAKERS_DOZEN: _Facts("Baker's Dozen", 0, frozenset(), ("bd", "pysol", "kpat")),
    Game.GOOD_MEASURE: _Facts("Good Measure", 2, frozenset(), ("gm",)),
    Game.PORTUGUESE: _Facts("Portuguese Solitaire", 4, _KINGS, ("sp", "bd", "kpat")),
    Game.SPANISH_PATIENCE: _Facts("Spanish Patience", 8, frozenset(DECK), ("sp", "bd", "kpat")),
}
_TAKE_BACK_FLAG = 1

# PySolFC, KPat and Aisleriot do not have this rule, so it is said beside each loss that has it.
NO_TAKE_BACK = "no card may be taken back from a foundation"


class Rules(NamedTuple):
    game: Game = Game.BAKERS_DOZEN
    take_back: bool = False

    def __str__(self) -> str:
        return _FACTS[self.game].title + (" with take-back" if self.take_back else "")

    @property
    def flags(self) -> int:
        """Return the rules as compiled code takes them."""
        return _FACTS[self.game].flag + _TAKE_BACK_FLAG * self.take_back

    @property
    def fillers(self) -> frozenset[Card]:
        """Return the cards that may go to an empty column."""
        return _FACTS[self.game].fillers

    @property
    def dealers(self) -> tuple[str, ...]:
        """Return the dealers of this game, with its default first."""
        return _FACTS[self.game].dealers

    @property
    def allow_only_our_moves(self) -> bool:
        return not self.take_back and not self.fillers

    @property
    def loss_assumes(self) -> str | None:
        return None if self.take_back else NO_TAKE_BACK

    @property
    def options(self) -> tuple[str, ...]:
        """Return the words that choose these rules on a command line."""
        game = () if self.game == Game.BAKERS_DOZEN else ("--game", self.game.value)
        return (*game, "--take-back") if self.take_back else game

    def as_json(self) -> dict[str, str | bool]:
        """Return the keys `game` and `take_back`, each only if it is not the default."""
        keys: dict[str, str | bool] = {}
        if self.game != Game.BAKERS_DOZEN:
            keys["game"] = self.game.value
        if self.take_back:
            keys["take_back"] = True
        return keys

    def overruled_by(self, game: object, take_back: object) -> "Rules":
        """Return these rules, but for the parts that a caller has given. None is no part."""
        if game is None and take_back is None:
            return self
        return Rules(
            self.game if game is None else game_named(as_text("game", game)),
            self.take_back if take_back is None else as_flag("take_back", take_back),
        )


RULE_KEYS = " ".join(Rules._fields)
OUR_RULES, GOOD_MEASURE = Rules(), Rules(Game.GOOD_MEASURE)


def game_named(name: str) -> Game:
    try:
        return Game(re.sub("[ _]", "-", name.strip().lower()))
    except ValueError:
        raise InputError(f"no game {quoted(name)}: choose one of {', '.join(Game)}") from None


def games_dealt_by(dealer: str) -> str:
    """Return the options that choose a dealer's games. Of several, bd and kpat name only ours."""
    if dealer in OUR_RULES.dealers:
        return f"--game {OUR_RULES.game}"
    return " or ".join(f"--game {game}" for game in Game if dealer in _FACTS[game].dealers)


def rules_in(document: Mapping[str, object]) -> Rules:
    """Return the rules that `as_json` has written into a document."""
    return OUR_RULES.overruled_by(document.get("game"), document.get("take_back"))


def terms_of_a_loss(rules: Rules) -> str:
    """Return the words that follow "it is lost"."""
    if rules.take_back:
        return "even where cards may be taken back"
    return f"assuming that {NO_TAKE_BACK}"


def require_provable(rules: Rules) -> None:
    if not rules.allow_only_our_moves:
        raise InputError(f"no line can be proved the shortest in {rules}: leave out --shortest")


def require_our_rules(rules: Rules, what: str) -> None:
    if rules != OUR_RULES:
        raise InputError(f"{what} is only for Baker's Dozen with no take-back, and this is {rules}")
