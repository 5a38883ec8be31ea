"""A run's deals come from a dealer's range, or from a user's file or list."""

import hashlib
import itertools
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple, Protocol, cast

import numpy as np
import pyarrow as pa

from ...engine.arguments import PathLike
from ...engine.dealers import OUR_DEALERS, DealId, check_dealer
from ...engine.errors import InputError, quoted, require_range
from ...engine.formats.deal_files import read_deal_file
from ...engine.formats.deal_lists import DealList, is_deal_list, read_deal_list
from ...engine.formats.deals import Deal
from ...engine.games import Rules, games_dealt_by
from ...engine.messages import log
from . import DEFAULT_DEALS
from .files.old_formats import with_misdealt_deal
from .files.run import FROM_FILE, Run
from .files.tables import schema_of, table_of
from .jobs import Numbered

MAX_DEALS = 10**9
MAX_DEALS_IN_A_FILE = 10**7
_WARNINGS_SHOWN = 5


class Source(Protocol):
    dealer: str
    seed: int
    count: int

    def in_parts(self, size: int) -> Iterator[Numbered | pa.Table]:
        """Yield the deals, so many at a time."""

    def digest(self, count: int) -> str | None:
        """Return what tells its first deals from those of another with this dealer and seed."""


class Request(NamedTuple):
    """A request says which deals to screen, by which rules, and how hard to try."""

    deals: int | DealList | None
    seed: int
    dealer: str
    from_file: PathLike | None
    node_limit: int
    rules: Rules

    def open_source(self, run: Run) -> AbstractContextManager[Source]:
        if is_deal_list(self.deals):
            if self.from_file is not None:
                raise InputError("deals: a list of deals cannot go with from_file")
            check_dealer(self.dealer, self.seed)
            listed = read_deal_list(self.deals, self.dealer, self.seed, self.rules)
            return _spooled("deals", "item", listed)
        count = cast(int | None, self.deals)
        if self.from_file is None:
            count = DEFAULT_DEALS if count is None else count
            return nullcontext(DealerRange(self.dealer, self.seed, count))
        if self.seed:
            raise InputError("--from takes its deals from the file: leave out --seed")
        path = Path(self.from_file)
        deals = with_misdealt_deal(_deals_in_file(path, count, self.dealer, self.rules), run)
        return _spooled(str(path), "line", deals)


def dealer_for(rules: Rules, given: str | None) -> str:
    """Return the dealer that is given, or else the game's own. Refuse one of another game."""
    dealer = rules.dealers[0] if given is None else given
    check_dealer(dealer, 0)
    if dealer not in rules.dealers:
        raise InputError(
            f"the {dealer} dealer does not deal {Rules(rules.game)}: leave out --dealer, or give "
            f"{games_dealt_by(dealer)}"
        )
    return dealer


class DealerRange:
    def __init__(self, dealer: str, seed: int, count: int) -> None:
        require_range("the number of deals", count, 1, MAX_DEALS)
        check_dealer(dealer, seed)
        DealId(dealer, seed, count).check()
        self.dealer, self.seed, self.count = dealer, seed, count

    def in_parts(self, size: int, done: int = 0) -> Iterator[Numbered]:
        for first in range(done + 1, self.count + 1, size):
            yield Numbered(self.dealer, self.seed, range(first, min(first + size, self.count + 1)))

    def digest(self, count: int) -> None:
        return None


class ListedDeals:
    """This checks all of a user's deals before any work starts, and spools them to disk.

    An error names their `origin`, and a deal's place there as a `part` such as "line".
    """

    dealer = FROM_FILE
    seed = 0

    def __init__(self, origin: str, part: str, deals: Iterable[Deal], spool: IO[str]) -> None:
        self._origin, self._part, self._spool = origin, part, spool
        id_hashes = array("q")
        warnings = 0
        for deal in deals:
            if len(id_hashes) == MAX_DEALS_IN_A_FILE:
                raise InputError(
                    f"{origin}: over the limit of {MAX_DEALS_IN_A_FILE:,} deals in a file or a list"
                )
            spool.write(f"{deal.id}\t{deal.position.layout}\t{deal.line}\n")
            id_hashes.append(hash(deal.id))
            if deal.warning:
                warnings += 1
                if warnings <= _WARNINGS_SHOWN:
                    log.warning("%s: %s", deal.id, deal.warning)
        if warnings > _WARNINGS_SHOWN:
            log.warning("The same goes for %d more deals.", warnings - _WARNINGS_SHOWN)
        self.count = len(id_hashes)
        if not self.count:
            raise InputError(f"{origin}: it holds no deals")
        self._refuse_repeated_ids(id_hashes)

    def in_parts(self, size: int) -> Iterator[pa.Table]:
        deals = ((deal_id, layout) for deal_id, layout, _ in self._lines())
        while part := list(itertools.islice(deals, size)):
            yield table_of(part, schema_of(("id", "layout")))

    def digest(self, count: int) -> str:
        digest = hashlib.sha256()
        for deal_id, layout, _ in itertools.islice(self._lines(), count):
            digest.update(f"{deal_id}\t{layout}\n".encode())
        return digest.hexdigest()

    def _lines(self) -> Iterator[list[str]]:
        self._spool.seek(0)
        return (line[:-1].split("\t") for line in self._spool)

    def _refuse_repeated_ids(self, id_hashes: "array[int]") -> None:
        """Refuse an id that stands twice. Only ids whose hashes clash are held in memory."""
        ordered = np.sort(np.frombuffer(id_hashes, np.int64))
        clashing = set(ordered[1:][ordered[1:] == ordered[:-1]].tolist())
        if not clashing:
            return
        first_at: dict[str, str] = {}
        for deal_id, _, line in self._lines():
            if deal_id in first_at:
                raise InputError(
                    f"{self._origin}: {self._part} {line}: the id {quoted(deal_id)} is repeated "
                    f"(first at {self._part} {first_at[deal_id]})"
                )
            if hash(deal_id) in clashing:
                first_at[deal_id] = line


def _deals_in_file(path: Path, most: int | None, dealer: str, rules: Rules) -> Iterator[Deal]:
    """Give a file's deals. With a dealer other than ours, it lists that dealer's numbers."""
    if most is not None:
        require_range("the number of deals", most, 1, MAX_DEALS_IN_A_FILE)
    deals = read_deal_file(path, None if dealer in OUR_DEALERS else dealer, rules)
    return itertools.islice(deals, most)


@contextmanager
def _spooled(origin: str, part: str, deals: Iterable[Deal]) -> Iterator[Source]:
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        yield ListedDeals(origin, part, deals, spool)
