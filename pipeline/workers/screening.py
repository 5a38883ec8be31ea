"""The work of `screen` and `census`: deal, decide, replay or prove, rate, encode and count."""

import json
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...engine.errors import CheckFailed
from ...reports.tally import Tally
from ...solver.grading.tiers import GRADER_REVISION
from ...solver.verdict import SOLVER_REVISION, Verdict
from ..columns import Column, bytes_of, column_of, is_present, layouts_in, packed, replayed_moves
from ..store.counts import Counts, counts_in
from ..store.pieces import encode_piece
from ..store.shards import RESULT_COLUMNS, SHARD_COLUMNS, lacks_rating, results_in
from ..store.tables import Table, parts_of, table_with
from .jobs import Job


class Screened(NamedTuple):
    results: Table
    tally: Tally


def with_tally(results: Table) -> Screened:
    tally = Tally()
    tally.add_verdicts(results)
    tally.losses_proved = len(results) - results["proof"].null_count
    return Screened(results, tally)


def decide_deals(deals: Table, node_limit: int, keeps_lines: bool = True) -> Table:
    """The results of some deals. A line that fails its replay ends the job."""
    from ...solver.batch import VERDICTS, decide_all
    from ...solver.kernel.exact.decide import ROUGH, TIDY
    from ..proofs.search import find_proof

    layouts = layouts_in(deals)
    found = decide_all(*bytes_of(layouts), node_limit, TIDY if keeps_lines else ROUGH)
    is_won = found.verdicts == VERDICTS.index(Verdict.WINNABLE)
    solutions = column_of(found.text, found.offsets, is_won)
    moves = replayed_moves(layouts, solutions)
    for row in np.flatnonzero(is_won & (moves < 0)):
        raise _failed_replay(deals["id"][row], layouts[row], solutions[row])
    proofs: list[str | None] = [None] * len(deals)
    for row in np.flatnonzero(found.verdicts == VERDICTS.index(Verdict.UNWINNABLE)):
        if proof := find_proof(layouts[row].as_py()):
            proofs[row] = json.dumps(proof.as_json(), separators=(",", ":"))
    return table_with(
        RESULT_COLUMNS,
        len(deals),
        id=deals["id"],
        layout=layouts,
        verdict=pa.array([verdict.value for verdict in VERDICTS]).take(found.verdicts),
        nodes=pa.array(found.nodes),
        moves=pa.array(moves, mask=~is_won),
        solution=solutions,
        proof=pa.array(proofs, pa.string()),
    )


def _failed_replay(deal_id: Column, layout: Column, solution: Column) -> CheckFailed:
    from ...solver.solve import require_win

    try:
        require_win(layout.as_py(), bytes(solution.as_buffer()).decode(errors="replace"))
    except CheckFailed as error:
        return CheckFailed(f"{deal_id}: {error}")
    return CheckFailed(f"{deal_id}: the solver's line is spelled wrongly, which is a bug")


def ratings_for(results: Table) -> dict[str, Column]:
    """The columns `difficulty` and `grader`, filled in for each win that lacks them."""
    from ...solver.grading.difficulty import difficulties

    is_due, scores = lacks_rating(results), np.zeros(len(results))
    scores[is_due] = difficulties(*bytes_of(results["layout"].filter(is_due)))
    return {
        "difficulty": pc.if_else(is_due, scores, results["difficulty"]),
        "grader": pc.if_else(is_due, GRADER_REVISION, results["grader"]),
    }


def screen_shard(job: Job, with_tiers: bool = True) -> tuple[bytes, Screened]:
    """The shard's file, and what it holds. Rows that come with a verdict are kept."""
    given = job.table()
    given = table_with(SHARD_COLUMNS, len(given), **parts_of(given))
    is_kept = is_present(given["verdict"])
    to_do = given.filter(~is_kept)
    results = decide_deals(to_do, job.limit)
    stored = {"layout": to_do["layout"], "line": packed(results["solution"])}
    shard = table_with(
        SHARD_COLUMNS, len(to_do), **parts_of(results) | stored, revision=SOLVER_REVISION
    )
    if is_kept.any():
        places = np.argsort(np.argsort(is_kept, kind="stable"))
        shard = pa.concat_tables([shard, given.filter(is_kept)]).take(places)
        results = results_in(shard)
    if with_tiers:
        ratings = ratings_for(results)
        shard = table_with(SHARD_COLUMNS, len(shard), **parts_of(shard) | ratings)
        results = table_with(RESULT_COLUMNS, len(shard), **parts_of(results) | ratings)
    return encode_piece(shard), with_tally(results)


def count_deals(job: Job) -> Counts:
    """A shard's worth at a time, so that a long job takes no more memory than a short one."""
    deals = job.table()
    batches = (pa.Table.from_batches([batch]) for batch in deals.to_batches(1000))
    results = (decide_deals(batch, job.limit, keeps_lines=False) for batch in batches)
    return counts_in(pa.concat_tables(each.drop(["layout", "solution"]) for each in results))
