"""Read the deals that a word of the command line names: an id, a layout, a file, or `-`."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import bakers_dozen as api

from ...engine.errors import InputError, quoted
from ...engine.formats.deal_files import as_deal
from ...engine.formats.deals import Deal
from ...engine.games import OUR_RULES, Rules
from ...engine.messages import log
from ...engine.rules import COLUMNS

TARGET_HELP = "A deal id, a layout, a file in any known form, or - for standard input."

Target = Annotated[str, typer.Argument(metavar="TARGET", help=TARGET_HELP)]
InRun = Annotated[
    Path | None,
    typer.Option("--run", metavar="RUN", help="A run whose own ids and dates may be targets."),
]


def rules_for(run: Path | None, game: str | None, take_back: bool | None) -> Rules:
    """Return the rules that are given, or else the run's, or else ours."""
    if run is None:
        return OUR_RULES.overruled_by(game, take_back)
    from ..daily.lookup import rules_of_run

    return rules_of_run(run).overruled_by(game, take_back)


def read_targets(
    targets: list[str], run: Path | None, rules: Rules, dealer: str | None = None
) -> Iterator[Deal]:
    for target in targets:
        for deal in _named_by(target, run, rules, dealer):
            if deal.warning:
                log.warning("%s: %s", deal.id, deal.warning)
            yield deal


def read_single_target(target: str, run: Path | None, rules: Rules) -> Deal:
    given, *others = itertools.islice(read_targets([target], run, rules), 2)
    if others:
        raise InputError(f"{target}: line {others[0].line}: a second deal, and this is for one")
    return given


def _named_by(target: str, run: Path | None, rules: Rules, dealer: str | None) -> Iterator[Deal]:
    if run is not None:
        from ..daily.lookup import find_deal_or_day

        if own := find_deal_or_day(run, target):
            return iter([own._replace(position=own.position.under(rules))])
    # Unlike Path.exists, this is quietly false for a name too long to be a file's.
    if target == "-" or os.path.exists(target):  # noqa: PTH110
        return api.read_deals(target, dealer=dealer, **rules._asdict())
    if _is_layout(target) or (":" in target[2:] and "/" not in target):
        return iter([as_deal("TARGET", target, rules)])
    if dealer and target.lstrip("#").lower().removeprefix("ms").isdigit():
        return iter([as_deal("TARGET", f"{dealer}:{target}", rules)])
    if run is not None:
        raise InputError(f"{quoted(target)} is no deal of {run}, and no file")
    if Path(target).stem == target:  # with no folder and no suffix, it may not be meant as a file
        raise InputError(
            f"{target}: cannot be read: there is no such file. For an id or a date in a run, "
            "add --run RUN. A dealer's id is written as pysol:5"
        )
    return api.read_deals(target, dealer=dealer, **rules._asdict())


def _is_layout(text: str) -> bool:
    slashes = text.count("/")
    return slashes >= COLUMNS - 1 or text.count(" ") > slashes > 2
