"""The command that lists a run's ids."""

import json
import re
import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError, quoted, shown
from ...solver.grading.tiers import TIERS
from ...solver.verdict import Verdict
from ..messages import log
from .options import RunFolder

if TYPE_CHECKING:
    from ..listing import Listed

_NUMBERED = re.compile(r"(bd:[0-9]+:|pysol:(?:ms)?|kpat:|)(0|[1-9][0-9]*)")
_UNGRADED = "ungraded"


class ListFormat(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


def list_command(
    run: RunFolder,
    tier: Annotated[str | None, typer.Option(help=f"One of {', '.join(TIERS)}.")] = None,
    verdict: Annotated[str, typer.Option(help=f"One of {', '.join(Verdict)}.")] = "winnable",
    form: Annotated[
        ListFormat,
        typer.Option("--format", case_sensitive=False, help="One a line, a table, or by tier."),
    ] = ListFormat.TEXT,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="Give each deal's number alone, without its dealer.")
    ] = False,
) -> None:
    """List the winnable ids, those of one tier, or the lost ones. It changes nothing."""
    from ..listing import list_ids
    from ..store.spreadsheets import csv_text

    deals = list_ids(run, tier=tier, verdict=verdict)
    if numbers:
        deals = _as_numbers(deals)
    if form == ListFormat.TEXT:
        sys.stdout.writelines(f"{shown(deal.id)}\n" for deal in deals)
    elif form == ListFormat.CSV:
        rows = ((int(deal.id) if numbers else deal.id, *deal[1:]) for deal in deals)
        sys.stdout.writelines(csv_text(("id", "verdict", "tier", "par"), rows))
    else:
        groups: dict[str, list[str | int]] = {}
        for deal in deals:
            group = deal.tier or (_UNGRADED if deal.verdict == Verdict.WINNABLE else deal.verdict)
            groups.setdefault(group, []).append(int(deal.id) if numbers else deal.id)
        if _UNGRADED in groups:
            log.warning("Some deals have no tier yet: `grade` gives them one.")
        in_order = {name: groups[name] for name in (*TIERS, _UNGRADED, *Verdict) if name in groups}
        print(json.dumps(in_order, separators=(",", ":")))


def _as_numbers(deals: Iterator["Listed"]) -> Iterator["Listed"]:
    dealer = None
    for deal in deals:
        match = _NUMBERED.fullmatch(deal.id)
        if not match or dealer not in (None, match[1]):
            raise InputError(f"--numbers needs one dealer's numbers, and here is {quoted(deal.id)}")
        dealer = match[1]
        yield deal._replace(id=match[2])
