"""Rebuild the published win rates in data/: a million deals under each rule for the Kings."""

import json
import logging
import math
from pathlib import Path
from statistics import NormalDist

import polars as pl

import bakers_dozen
from bakers_dozen.reports.terminal import summary_text

DATA = Path(__file__).parents[1] / "data"
DEALS = 1_000_000


def main() -> None:
    logging.basicConfig(format="%(message)s")
    published, lost = {}, {}
    for dealer in ("bd", "pysol"):
        run = DATA / "runs" / f"million-{dealer}"
        summary = bakers_dozen.screen(run, deals=DEALS, dealer=dealer, days=0)
        print(f"{dealer}:\n{summary_text(summary)}\n", flush=True)
        published[dealer] = json.loads((run / "stats.json").read_text())
        lost[dealer] = summary.unwinnable
        ids = pl.scan_parquet(run / "verdicts.parquet").filter(verdict="unwinnable").select("id")
        ids.collect().write_csv(DATA / f"unwinnable-{dealer}.txt", include_header=False)

    gap = (lost["pysol"] - lost["bd"]) / DEALS
    error = math.sqrt(sum(count * (1 - count / DEALS) for count in lost.values())) / DEALS
    margin = NormalDist().inv_cdf(0.975) * error
    published["extra_losses_under_pysol_rule"] = {
        "share": round(gap, 6),
        "interval": [round(gap - margin, 6), round(gap + margin, 6)],
    }
    (DATA / "win-rate.json").write_text(json.dumps(published, indent=2) + "\n")
    print(f"PySolFC's rule loses {gap:+.4%} of deals more, ± {margin:.4%}.")


if __name__ == "__main__":
    main()
