"""The steps that a worker takes for `screen` and `census`, each on a whole table of deals."""

import json
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...engine.errors import CheckFailed
from ...reports.tally import Tally
from ...solver.grading.tiers import GRADER_REVISION
from ...solver.verdict import SOLVER_REVISION, Verdict
from ..workers.jobs import Job
from .columns import Column, bytes_of, column_of, is_present, layouts_in, packed, replayed_moves
from .files.counts import Counts, counts_in
from .files.shards import RESULT_COLUMNS, SHARD_COLUMNS, lacks_rating, results_in
from .files.tables import Table, has_verdict, parts_of, table_with, with_columns


class Screened(NamedTuple):
    results: Table
    tally: Tally


def with_tally(results: Table) -> Screened:
    tally = Tally()
    tally.add_verdicts(results)
    tally.losses_proved = len(results) - results["proof"].null_count
    return Screened(results, tally)


def with_layouts(deals: Table) -> Table:
    """Each deal's id and layout. One that comes with no layout is dealt from its id."""
    return table_with(("id", "layout"), len(deals), id=deals["id"], layout=layouts_in(deals))


def decide_deals(deals: Table, node_limit: int, keeps_lines: bool = True) -> Table:
    """What the solver says of some dealt deals. None of it is to be trusted until it is checked."""
    from ...solver.batch import VERDICTS, decide_all
    from ...solver.kernel.exact.decide import ROUGH, TIDY

    found = decide_all(*bytes_of(deals["layout"]), node_limit, TIDY if keeps_lines else ROUGH)
    is_won = found.verdicts == VERDICTS.index(Verdict.WINNABLE)
    return table_with(
        RESULT_COLUMNS,
        len(deals),
        **parts_of(deals),
        verdict=pa.array([verdict.value for verdict in VERDICTS]).take(found.verdicts),
        nodes=pa.array(found.nodes),
        solution=column_of(found.text, found.offsets, is_won),
    )


def check_verdicts(decided: Table) -> Table:
    """Replay each win, and look for a proof of each loss. A line that fails ends the job."""
    from .proofs.search import find_proof

    layouts, solutions = decided["layout"], decided["solution"]
    is_won = has_verdict(decided, Verdict.WINNABLE)
    moves = replayed_moves(layouts, solutions)
    for row in np.flatnonzero(is_won & (moves < 0)):
        raise _failed_replay(decided["id"][row], layouts[row], solutions[row])

    proofs: list[str | None] = [None] * len(decided)
    for row in np.flatnonzero(has_verdict(decided, Verdict.UNWINNABLE)):
        if proof := find_proof(layouts[row].as_py()):
            proofs[row] = json.dumps(proof.as_json(), separators=(",", ":"))
    return with_columns(
        decided, moves=pa.array(moves, mask=~is_won), proof=pa.array(proofs, pa.string())
    )


def results_for(deals: Table, node_limit: int, keeps_lines: bool = True) -> Table:
    """Deal, decide and check."""
    return check_verdicts(decide_deals(with_layouts(deals), node_limit, keeps_lines))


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


def undecided_in(given: Table) -> Table:
    """A job's rows that come with a verdict are kept from before."""
    return given.filter(given["verdict"].is_null())


def merge_results(given: Table, fresh: Table) -> tuple[Table, Table]:
    """The kept rows and the fresh ones in their order: as a shard stores them, and as results."""
    stored = {
        "layout": undecided_in(given)["layout"],
        "line": packed(fresh["solution"]),
        "revision": SOLVER_REVISION,
    }
    shard = table_with(SHARD_COLUMNS, len(fresh), **parts_of(fresh) | stored)
    is_kept = is_present(given["verdict"])
    if not is_kept.any():
        return shard, fresh
    places = np.argsort(np.argsort(is_kept, kind="stable"))
    shard = pa.concat_tables([shard, given.filter(is_kept)]).take(places)
    return shard, results_in(shard)


def count_deals(job: Job) -> Counts:
    """A shard's worth at a time, so that a long job takes no more memory than a short one."""
    deals = job.table()
    batches = (pa.Table.from_batches([batch]) for batch in deals.to_batches(1000))
    results = (results_for(batch, job.limit, keeps_lines=False) for batch in batches)
    return counts_in(pa.concat_tables(each.drop(["layout", "solution"]) for each in results))
