"""Judge a log of games, and write plays.csv, plays.json and plays.html."""

import itertools
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...engine.arguments import PathLike, as_path
from ...engine.errors import InputError
from ...native.library import load_together
from ...reports.pages import render_plays
from ...solver.compiled import SOLVER
from ...solver.habits.compiled import HABITS_AND_PLAYERS
from ...solver.verdict import checked_node_limit
from ...web.seals import is_sealed, sealed
from ...web.words import english
from ..catalog.compiled import DEALERS_AND_CHECKS
from ..daily.schedule.privacy import refuse_public
from ..daily.schedule.run import open_run
from ..store.files import make_folder, remove_leftovers, replacing, write_bytes, write_json
from ..store.ownership import content_of, has_keys, json_in, refuse_foreign
from ..store.spreadsheets import csv_text
from ..workers.local import local_workers
from ..workers.progress import progress_bar
from . import PLAYS_FOLDER, PLAYS_NODE_LIMIT
from .batches import judged_batches
from .deals import RunDeals
from .findings import Totals, findings_of
from .log_file import read_log

COLUMNS = ("line", "id", "player", "tier", "par", "moves", "result", "lost_at", "problem")
_HEADER = ",".join(COLUMNS).encode()
_USERS_TEXT = ("id", "player", "problem")
_KEYS = "format games results needs tiers order days out_of_place losing_moves first_refusals"


def plays(
    run: PathLike,
    log: PathLike,
    out: PathLike = PLAYS_FOLDER,
    *,
    node_limit: int = PLAYS_NODE_LIMIT,
    workers: int | None = None,
) -> dict[str, Any]:
    """Replay each game of a log, and check what it claims. Return what plays.json holds.

    A game that is refused has its reason in plays.csv, and raises nothing.
    """
    deals = RunDeals(open_run(run))
    log = as_path("log", log)
    out = as_path("out", out)
    node_limit = checked_node_limit(node_limit)
    table, findings_file, page = (out / f"plays.{kind}" for kind in ("csv", "json", "html"))
    if log.resolve() in (table.resolve(), findings_file.resolve()):
        raise InputError(f"{log}: the results would overwrite this log: choose another --out")
    refuse_public(out, "the referee's results")
    refuse_foreign([table], _is_our_table)
    refuse_foreign([findings_file], lambda path: has_keys(json_in(path), _KEYS))
    refuse_foreign([page], lambda path: is_sealed(path, content_of(path) or b""))

    totals = Totals()
    with local_workers(workers) as executor:
        # A file that is no log is refused here, before anything is compiled or written.
        rows = read_log(log)
        first = list(itertools.islice(rows, 1))

        make_folder(out)
        remove_leftovers(out, r"plays\.(?:csv|json|html)")
        load_together(DEALERS_AND_CHECKS, SOLVER, HABITS_AND_PLAYERS)
        batches = judged_batches(itertools.chain(first, rows), deals, executor, node_limit)
        with replacing(table) as stream, progress_bar(None, "Replaying", unit="games") as bar:
            stream.write(_HEADER + b"\n")
            for games in batches:
                _, *lines = csv_text(COLUMNS, games.select(COLUMNS).iter_rows(), _USERS_TEXT)
                stream.write("".join(lines).encode())
                totals.add(games)
                bar.update(len(games))

    findings = findings_of(totals)
    write_json(findings_file, findings)
    write_bytes(page, sealed(page, render_plays(findings, english().say).encode()))
    return findings


def _is_our_table(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return not path.is_symlink() and stream.readline(len(_HEADER) + 2).strip() == _HEADER
    return False
