"""These functions take one position: they read it, solve it, give hints, and check its games."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .checker import replay as checker
from .engine.arguments import (
    PathLike,
    checks_arguments,
)
from .engine.dealers import check_numbered_dealer, is_deal_id
from .engine.errors import IllegalMove, InputError, quoted
from .engine.formats.deal_files import DealLike, as_deal, read_deal_file, rules_of
from .engine.formats.deals import Deal
from .engine.formats.words import count_cards
from .engine.games import OUR_RULES, require_provable
from .engine.messages import log
from .engine.moves import format_moves
from .engine.rules import MovesLike, Position, as_moves
from .solver.verdict import (
    DEFAULT_NODE_LIMIT,
    DEFAULT_WORK_LIMIT,
    NodeLimit,
    Result,
    WorkLimit,
    require_use_of_work_limit,
)

if TYPE_CHECKING:
    from .pipeline.catalog.proofs.explain import Explanation
    from .solver.grading.short_lines import ShortLine
    from .solver.grading.tiers import Rating
    from .solver.hints import Hint


def _position(
    name: str, given: DealLike, run: PathLike | None, game: str | None, take_back: bool | None
) -> Position:
    """Return a position under the rules that are given, or else its own, or else the run's."""
    own_rules = rules_of(given)
    rules = own_rules.overruled_by(game, take_back)
    if run is not None:
        from .pipeline.daily.lookup import find_deal_or_day, rules_of_run

        run = Path(run)
        if own_rules == OUR_RULES:
            rules = rules_of_run(run).overruled_by(game, take_back)
        if own := find_deal_or_day(run, given if isinstance(given, str) else None):
            return own.position.under(rules)
        if isinstance(given, str) and not (is_deal_id(given) or "/" in given or count_cards(given)):
            raise InputError(f"{run}: it has no deal {quoted(given)}")
    read = as_deal(name, given, rules)
    if read.warning:
        log.warning("%s: %s", read.id, read.warning)
    return read.position


@checks_arguments
def deal(
    deal_id: DealLike,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> Position:
    """Return the cards of a dealer's id, an id in a run, or a layout. They keep the rules given."""
    return _position("deal_id", deal_id, run, game, take_back)


@checks_arguments
def read_deals(
    path: PathLike,
    *,
    dealer: str | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> Iterator[Deal]:
    """Yield the deals in a file, or `-` for standard input. With a dealer, it lists numbers."""
    if dealer is not None:
        check_numbered_dealer(dealer)
    return read_deal_file(Path(path), dealer, OUR_RULES.overruled_by(game, take_back))


@checks_arguments
def solve(
    position: DealLike,
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> Result:
    """Decide a position. A win has been replayed."""
    from .solver.solve import decide

    start = _position("position", position, run, game, take_back)
    return decide(start, node_limit)


@checks_arguments
def replay(
    layout: DealLike,
    solution: MovesLike,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> int:
    """Play a solution, and return its number of moves.

    Raises IllegalMove at the first illegal move, and CheckFailed if cards are left at the end.
    """
    start = _position("layout", layout, run, game, take_back)
    line = format_moves(as_moves("solution", solution, start))
    return checker.replay(start.layout, line, start.rules)


@checks_arguments
def shorten(
    position: DealLike,
    solution: MovesLike,
    *,
    run: PathLike | None = None,
    shortest: bool = False,
    work_limit: WorkLimit = DEFAULT_WORK_LIMIT,
    game: str | None = None,
    take_back: bool | None = None,
) -> "ShortLine":
    """Improve a solution to one that a person can follow, or to one proved the `shortest`."""
    from .solver.grading import short_lines
    from .solver.grading.shortest import prove_shortest

    require_use_of_work_limit(work_limit, shortest)
    start = _position("position", position, run, game, take_back)
    if shortest:
        require_provable(start.rules)
    line = format_moves(as_moves("solution", solution, start))
    checker.replay(start.layout, line, start.rules)
    short = short_lines.shorten(start, line)
    return prove_shortest(start, short, work_limit) if shortest else short


@checks_arguments
def rate(
    position: DealLike,
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> "Rating | None":
    """Return a position's difficulty and tier as `screen` would, or None unless it is winnable."""
    from .solver.grading import difficulty
    from .solver.solve import decide

    start = _position("position", position, run, game, take_back)
    is_winnable = decide(start, node_limit).solution is not None
    return difficulty.rate(start) if is_winnable else None


@checks_arguments
def hint(
    position: DealLike,
    moves: MovesLike = "",
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> "Hint":
    """Give a move that keeps the win after these moves, or the first that threw it away."""
    from .solver.hints import advise

    start = _position("position", position, run, game, take_back)
    try:
        played = as_moves("moves", moves, start)
    except IllegalMove as error:  # fc-solve's moves must be played to be read
        raise InputError(str(error)) from None
    return advise(start.layout, format_moves(played), node_limit, start.rules)


@checks_arguments
def explain(
    position: DealLike,
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    *,
    run: PathLike | None = None,
    game: str | None = None,
    take_back: bool | None = None,
) -> "Explanation":
    """Say why a position is lost, with a proof that has been checked apart from the solver."""
    from .pipeline.catalog.proofs.explain import explain_position

    start = _position("position", position, run, game, take_back)
    return explain_position(start, node_limit)
