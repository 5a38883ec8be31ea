"""A worker takes these steps, each on a whole table of deals."""

import json
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...engine.errors import CheckFailed
from ...engine.games import Rules
from ...engine.notation import parse_layout
from ...reports.features import full_deals
from ...reports.tally import Tally
from ...solver.grading.tiers import GRADER_REVISION, Grade
from ...solver.verdict import SOLVER_REVISION, Verdict
from .columns import (
    Column,
    bytes_of,
    column_of,
    is_present,
    layouts_in,
    packed,
    replayed_moves,
    tiers_of,
)
from .files.counts import Counts, counts_in
from .files.pieces import encode_piece
from .files.run import SHARD_SIZE
from .files.shards import RESULT_COLUMNS, SHARD_COLUMNS, lacks_rating, results_in
from .files.tables import has_verdict, parts_of, rows_of, table_with, with_columns
from .jobs import Job


class Screened(NamedTuple):
    results: pa.Table
    tally: Tally


def screen_shards(job: Job, with_tiers: bool = True) -> tuple[list[bytes], Screened]:
    """Return the files of a job's shards, and what they hold. Rows with a verdict are kept."""
    given = job.table()
    has_kept_rows = "verdict" in given.column_names
    undecided = given.filter(given["verdict"].is_null()) if has_kept_rows else given

    # 1. Deal the cards.
    deals = with_layouts(undecided)

    # 2. Decide each deal: winnable, unwinnable or unknown.
    decided = decide_deals(deals, job.limit, job.rules)

    # 3. Check each verdict, with code of which none is the solver's.
    results = check_verdicts(decided, job.rules)

    # A shard stores no layout that an id deals, and its solutions are packed.
    stored = parts_of(results) | {
        "layout": undecided["layout"],
        "line": packed(results["solution"]),
    }
    rows = table_with(SHARD_COLUMNS, len(results), **stored, revision=SOLVER_REVISION)
    if has_kept_rows:
        rows = _filled_in(given, rows)
        results = results_in(rows)
    if with_tiers:
        ratings = _ratings_for(results, job.rules)
        rows = with_columns(rows, **ratings)
        results = with_columns(results, **ratings)
    shards = (rows.slice(start, SHARD_SIZE) for start in range(0, len(rows), SHARD_SIZE))
    return [encode_piece(shard, job.rules) for shard in shards], with_tally(results, job.rules)


def _filled_in(given: pa.Table, fresh: pa.Table) -> pa.Table:
    """Return a shard's rows, with the fresh ones in the places of those that have no verdict."""
    is_kept = is_present(given["verdict"])
    rows = pa.concat_tables([given.filter(is_kept), fresh])
    places = np.concatenate([np.flatnonzero(is_kept), np.flatnonzero(~is_kept)])
    return rows.take(np.argsort(places))


def with_tally(results: pa.Table, rules: Rules) -> Screened:
    tally, full = Tally(rules), full_deals(results["layout"])
    tally.add_verdicts(results, full)
    tally.losses_proved = len(results) - results["proof"].null_count
    if results["difficulty"].null_count < len(results):
        tally.add_grades(results.append_column("tier", tiers_of(results["difficulty"])), full)
    return Screened(results, tally)


def with_layouts(deals: pa.Table) -> pa.Table:
    """Return each deal's id and layout. One that comes with no layout is dealt from its id."""
    return table_with(("id", "layout"), len(deals), id=deals["id"], layout=layouts_in(deals))


def decide_deals(
    deals: pa.Table, node_limit: int, rules: Rules, keeps_lines: bool = True
) -> pa.Table:
    """Return what the solver says of some deals. None of it is trusted until it is checked."""
    from ...solver.batch import VERDICTS, decide_all
    from ...solver.kernel.decide import ROUGH, TIDY

    spelling = TIDY if keeps_lines else ROUGH
    found = decide_all(*bytes_of(deals["layout"]), node_limit, spelling, rules)
    is_won = found.verdicts == VERDICTS.index(Verdict.WINNABLE)
    return table_with(
        RESULT_COLUMNS,
        len(deals),
        **parts_of(deals),
        verdict=pa.array([verdict.value for verdict in VERDICTS]).take(found.verdicts),
        nodes=pa.array(found.nodes),
        solution=column_of(found.text, found.offsets, is_won),
    )


def check_verdicts(decided: pa.Table, rules: Rules) -> pa.Table:
    """Replay each win, and look for a proof of each loss. A line that fails ends the job."""
    from .proofs.search import find_proof

    layouts, solutions = decided["layout"], decided["solution"]
    is_won = has_verdict(decided, Verdict.WINNABLE)
    moves = replayed_moves(layouts, solutions, rules)
    for row in np.flatnonzero(is_won & (moves < 0)).tolist():
        raise _failed_replay(
            decided["id"][row].as_py(),
            layouts[row].as_py(),
            solutions[row].as_buffer().to_pybytes(),
            rules,
        )

    proofs: list[str | None] = [None] * len(decided)
    for row in np.flatnonzero(has_verdict(decided, Verdict.UNWINNABLE)).tolist():
        if proof := find_proof(layouts[row].as_py(), rules):
            proofs[row] = json.dumps(proof.as_json(), separators=(",", ":"))
    return with_columns(
        decided, moves=pa.array(moves, mask=~is_won), proof=pa.array(proofs, pa.string())
    )


def results_for(
    deals: pa.Table, node_limit: int, rules: Rules, keeps_lines: bool = True
) -> pa.Table:
    """Deal, decide and check."""
    return check_verdicts(decide_deals(with_layouts(deals), node_limit, rules, keeps_lines), rules)


def _failed_replay(deal_id: str, layout: str, solution: bytes, rules: Rules) -> CheckFailed:
    from ...solver.solve import require_win

    try:
        require_win(layout, solution.decode(errors="replace"), rules)
    except CheckFailed as error:
        return CheckFailed(f"{deal_id}: {error}")
    return CheckFailed(f"{deal_id}: the solver's line is spelled wrongly, which is a bug")


def _ratings_for(results: pa.Table, rules: Rules) -> dict[str, Column]:
    """Return the columns `difficulty` and `grader`, filled in for each win that lacks them."""
    from ...solver.grading.difficulty import difficulties

    is_due, scores = lacks_rating(results), np.zeros(len(results))
    scores[is_due] = difficulties(*bytes_of(results["layout"].filter(is_due)), rules)
    return {
        "difficulty": pc.if_else(is_due, scores, results["difficulty"]),
        "grader": pc.if_else(is_due, GRADER_REVISION, results["grader"]),
    }


def count_deals(job: Job) -> Counts:
    """Count a job's verdicts, 1,000 deals at a time, so that a long job takes no more memory."""
    deals = job.table()
    batches = (pa.Table.from_batches([batch]) for batch in deals.to_batches(1000))
    results = (results_for(batch, job.limit, job.rules, keeps_lines=False) for batch in batches)
    counted = pa.concat_tables(each.drop(["layout", "solution"]) for each in results)
    return counts_in(counted, job.rules)


def grade_deals(job: Job) -> list[Grade]:
    from ...solver.grading.difficulty import grade_position

    wins = rows_of(job.table().select(["layout", "solution"]))
    return [grade_position(parse_layout(layout).under(job.rules), line) for layout, line in wins]
