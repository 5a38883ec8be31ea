"""Solve the costliest deals of the published census again. It exits 1 if a verdict differs."""

import sys
import time
from pathlib import Path

import polars as pl

import bakers_dozen
from bakers_dozen.reports.terminal import table

COSTLIEST = Path(__file__).parents[1] / "data/costliest.tsv"


def main() -> None:
    rows, differing = [], 0
    for deal_id, verdict, nodes in pl.read_csv(COSTLIEST, separator="\t").iter_rows():
        started = time.process_time()
        result = bakers_dozen.solve(deal_id)
        seconds = time.process_time() - started
        rows.append((deal_id, result.verdict, f"{result.nodes:,}", f"{nodes:,}", f"{seconds:.1f}"))
        differing += result.verdict != verdict
    print(table(("Deal", "Verdict", "Nodes", "As published", "Seconds"), rows))
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
