"""What `screen` is asked for: its arguments, checked, and filled in from a backup."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from ..engine.arguments import PathLike, as_path, as_text, as_whole, optional
from ..engine.errors import InputError, require_range
from ..solver.verdict import checked_node_limit
from .catalog.files.run import FROM_FILE, Run
from .catalog.sources import DealerRange, Source, listed_deals
from .daily.schedule.days import MAX_DAYS
from .daily.schedule.ledger import backup_in
from .defaults import DEFAULT_DEALS, is_given


class Request(NamedTuple):
    deals: int | None
    seed: int
    dealer: str
    from_file: Path | None
    node_limit: int
    days: int

    def open_source(self, run: Run) -> AbstractContextManager[Source]:
        if self.from_file is None:
            deals = DEFAULT_DEALS if self.deals is None else self.deals
            return nullcontext(DealerRange(self.dealer, self.seed, deals))
        if self.seed:
            raise InputError("--from takes its deals from the file: leave out --seed")
        return listed_deals(self.from_file, self.deals, self.dealer, run)


def checked_request(
    run: Run,
    deals: int | None,
    seed: int,
    dealer: str,
    from_file: PathLike | None,
    node_limit: int,
    days: int,
) -> Request:
    """A backup is built again as it was, but for the arguments that are given."""
    backup = backup_in(run)
    if backup and backup.source and from_file is None:
        was = backup.source
        if was.dealer == FROM_FILE:
            raise InputError(f"{run.folder}: its deals came from a file: give that with --from")
        if not is_given(dealer):
            dealer = was.dealer
        if not is_given(seed) and dealer == was.dealer:
            seed = was.seed
        if not is_given(node_limit):
            node_limit = was.node_limit
        if not is_given(days) and deals is None:
            days = 0
        if deals is None:
            deals = was.deals
    request = Request(
        deals=optional(as_whole, "deals", deals),
        seed=as_whole("seed", seed),
        dealer=str(as_text("dealer", dealer)),
        from_file=optional(as_path, "from_file", from_file),
        node_limit=checked_node_limit(node_limit),
        days=as_whole("days", days),
    )
    require_range("the number of days", request.days, 0, MAX_DAYS)
    return request
