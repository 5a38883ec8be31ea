"""Say which tier has run out of deals, and what will get more of it."""

import math
from collections import Counter
from collections.abc import Sequence

from ....engine.errors import command
from ....engine.messages import amount
from ....reports.statistics import wilson_interval
from ....solver.verdict import DEFAULT_NODE_LIMIT
from ...catalog.files.run import FROM_FILE, Manifest
from .days import Vacancies, Win
from .draft import Draft
from .run import ScheduledRun

_LEAST_TIER_SHARE = 0.18  # a little under the smallest tier's share of all deals


def shortage(draft: Draft, vacancies: Vacancies, drawn: Sequence[Win]) -> str:
    """Return the message for some vacancies, when only `drawn` could be found for them."""
    run, ledger, origin = draft.run, draft.ledger, draft.ledger.settings.origin
    source = run.read_manifest() if run.catalog.exists() else origin.source if origin else None
    if source is None or (source.dealer == FROM_FILE and not run.catalog.exists()):
        return file_is_needed(run, source)

    found = Counter(win.tier for win in drawn if win.tier)
    missing = Counter(vacancies.values()) - found
    held = found + Counter(deal.tier for deal in ledger.deals)
    more = {tier: _deals_to_add(source, missing[tier], held[tier]) for tier in missing}
    tier = max(sorted(more), key=more.__getitem__)
    cause = f"too few {tier} deals for {amount(missing[tier], 'day')}"
    if source.dealer == FROM_FILE:
        count = f"about {more[tier]:,} more deals like its own" if held[tier] else f"{tier} deals"
        grow = _screen_command(run, source, "--from", "FILE")
        advice = f"add {count} to the end of the run's FILE, and run {grow}"
    else:
        grow = _screen_command(run, source, "--deals", source.deals + more[tier])
        advice = f"screen about {more[tier]:,} more, with {grow}"
    if all(ledger.schedule.on(when) is None for when in vacancies):
        advice += f". Or schedule with a --curve with fewer {tier} days"
    return f"{cause}: {advice}"


def file_is_needed(run: ScheduledRun, source: Manifest | None) -> str:
    rebuild = _screen_command(run, source, "--from", "FILE")
    return f"{run.folder} has no catalog, and needs its FILE of deals again: run {rebuild}"


def _deals_to_add(source: Manifest, missing: int, held: int) -> int:
    """Return how many more deals will very likely have the missing ones of a tier among them.

    A file or a low node limit can make a tier rare, and then the run's own share of it counts.
    """
    share, deals = _LEAST_TIER_SHARE, max(source.deals, held, 1)
    _, highest = wilson_interval(held, deals)
    if highest < share:
        share = max(held, 1) / deals
    return math.ceil((missing + 3 * math.sqrt(missing)) / share / 10) * 10


def _screen_command(run: ScheduledRun, source: Manifest | None, *options: object) -> str:
    """Return a command that grows the run. It leaves the schedule to the owner's own command."""
    if source:
        options += source.rules.options
    if source and source.dealer not in (source.rules.dealers[0], FROM_FILE):
        options += ("--dealer", source.dealer)
    if source and source.seed:
        options += ("--seed", source.seed)
    if source and source.node_limit != DEFAULT_NODE_LIMIT:
        options += ("--node-limit", source.node_limit)
    return command("screen", "--out", run.folder, *options, "--days", 0)
