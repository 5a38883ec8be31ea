"""Results as text for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table

from ..solver.verdict import Verdict
from .reproduction import CAVEAT, PUBLISHED_PERCENT, Reproduction
from .statistics import Summary, percent


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    grid = Table(*header, box=None, pad_edge=False)
    for column in grid.columns[1:]:
        column.justify = "right"
    for row in rows:
        grid.add_row(*row)
    console = Console(width=120, color_system=None, markup=False, highlight=False)
    with console.capture() as captured:
        console.print(grid)
    return captured.get().rstrip()


def summary_text(summary: Summary) -> str:
    deals = summary.deals
    counts = dict(
        zip(Verdict, (summary.winnable, summary.unwinnable, summary.unknown), strict=True)
    )
    rows = [(name, f"{count:,}", percent(count / deals, deals)) for name, count in counts.items()]
    low, high = (percent(end, deals) for end in summary.interval)
    lines = [
        table(("Verdict", "Deals", "Share"), [*rows, ("all", f"{deals:,}", "")]),
        f"Win rate: {percent(summary.win_rate, deals)} "
        f"(95% interval {low} to {high}, unknowns counted both ways)",
        f"Nodes a deal: median {summary.median_nodes:,}, 99th percentile {summary.p99_nodes:,}, "
        f"most {summary.most_nodes:,}",
    ]
    if summary.unwinnable:
        rest = summary.unwinnable - summary.losses_proved
        alone = f" ({rest:,} on the search alone)" * bool(rest)
        lines.append(f"Losses proved: {summary.losses_proved:,} of {summary.unwinnable:,}{alone}")
    if summary.tiers:
        lines.append("Tiers: " + ", ".join(f"{n:,} {tier}" for tier, n in summary.tiers.items()))
    return "\n".join(lines)


def reproduction_text(study: Reproduction) -> str:
    deals = len(study.trials)
    rows = [
        (f"{limit:,}", f"{study.proved(limit):,}", f"{study.proved(limit) / deals:.1%}")
        for limit in study.limits(per_decade=2)
    ]
    limit = study.node_limit if study.crossing is None else study.crossing
    how = "does not reach" if study.crossing is None else "crosses"
    left = study.left_over(limit)
    wins = study.proved(limit) + left[Verdict.WINNABLE]
    findings = (
        f"The share {how} {PUBLISHED_PERCENT}% at a limit of {limit:,} nodes: "
        f"{study.proved(limit):,} of {deals:,} deals are proved there, and replayed.",
        f"The exact solver finds that, of the {left.total():,} left over, "
        f"{left[Verdict.WINNABLE]:,} are winnable, {left[Verdict.UNWINNABLE]:,} unwinnable "
        f"and {left[Verdict.UNKNOWN]:,} unknown.",
        CAVEAT,
        f"The true rate of these deals is {percent(wins / deals, deals)}: "
        f"{wins:,} of {deals:,} are winnable.",
    )
    title = f"A conventional solver (best-first search over single moves) on {deals:,} deals:"
    parts = [title, table(("Node limit", "Proved", "Share"), rows)]
    return "\n\n".join(parts + [textwrap.fill(finding, 100) for finding in findings])
