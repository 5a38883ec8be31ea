"""Looking one deal up in a run, under the id that its owner gave it."""

from pathlib import Path

from ..engine.formats.deals import Deal
from ..engine.notation import parse_layout
from ..engine.rules import Position
from .daily.calendar import Pick, read_calendar
from .daily.schedule_file import Day, read_schedule
from .store.run import Run
from .store.tables import column_names, find_rows


def find_deal(folder: Path, deal_id: str | None) -> Deal | None:
    run = Run.open(folder)
    if deal_id is None:
        return None
    row = find_rows(run.verdicts, ("id", "layout"), [deal_id]).get(deal_id)
    return Deal(deal_id, parse_layout(row[1])) if row else None


def stored_par(folder: Path, position: Position) -> int | None:
    """The par that players were shown, or else the catalog's. None if it has not been graded."""
    run, layout = Run.open(folder), position.layout
    shown: list[Day | Pick] = [*read_schedule(run.schedule), *read_calendar(run).pool]
    for given in shown:
        if given.layout == layout:
            return given.par
    if "par" not in column_names(run.catalog):
        return None
    _, par = find_rows(run.catalog, ("layout", "par"), [layout]).get(layout, (None, None))
    return None if par is None else int(par)
