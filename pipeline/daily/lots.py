"""Drawing a dealer's deals by lot, for a schedule that is extended a day at a time, for years.

The key's order would do, but each draw would first go through all the deals that earlier ones had
passed over, and one day it would end. A lot costs the same in the tenth year as in the first.
"""

import hmac
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from ...engine.dealers import DealId, is_deal_id, parse_id
from ...solver.verdict import DEFAULT_NODE_LIMIT, Verdict
from ..defaults import DEFAULT_DEALS
from ..store.run import FROM_FILE, Manifest
from ..store.tables import rows_of, schema_of, table_of
from ..store.verdicts import with_verdict
from ..workers.screening import results_for
from .calendar import Calendar
from .days import Win

WIN_COLUMNS = ("id", "layout", "solution")

_LOTS_AT_ONCE = 16
_LEAST_PATIENCE = 128  # lots, before the deals to draw from are doubled
_PATIENCE_A_DAY = 8
_MOST_DEALS = 2**31 - 1  # which every dealer has


def dealer_of(calendar: Calendar) -> Manifest | None:
    """The run's source, or None if that is a file. A recovered ledger may have only its ids."""
    if calendar.source:
        return None if calendar.source.dealer == FROM_FILE else calendar.source
    ids = [deal.id for deal in calendar.deals if deal.id]
    if not ids or not all(map(is_deal_id, ids)):
        return None
    dealers = Counter((each.dealer, each.seed) for each in map(parse_id, ids))
    (((dealer, seed), _),) = dealers.most_common(1)
    return Manifest(dealer, seed, DEFAULT_NODE_LIMIT, DEFAULT_DEALS)


def wins_by_lot(source: Manifest, calendar: Calendar, key: bytes, days: int) -> Iterator[Win]:
    """From the run's own deals, for as long as they serve. Then from twice as many, and so on."""
    used = {deal.id for deal in calendar.deals}
    patience = _LEAST_PATIENCE + _PATIENCE_A_DAY * days

    def id_of(lot: int) -> str:
        deals = min(source.deals << (lot // patience), _MOST_DEALS)
        digest = hmac.digest(key, f"day {len(calendar.days)}, lot {lot}".encode(), "sha256")
        return str(DealId(source.dealer, source.seed, int.from_bytes(digest) % deals + 1))

    unused = (each for each in map(id_of, itertools.count()) if each not in used)
    while True:
        yield from wins_among(itertools.islice(unused, _LOTS_AT_ONCE), source.node_limit)


def wins_among(ids: Iterable[str], node_limit: int) -> Iterator[Win]:
    """Screen a dealer's deals, as `screen` would."""
    deals = table_of([(deal_id, None) for deal_id in ids], schema_of(("id", "layout")))
    wins = with_verdict(results_for(deals, node_limit), Verdict.WINNABLE)
    yield from (Win(*row) for row in rows_of(wins.select(WIN_COLUMNS)))
