"""Write plays.html, which shows what a log of games says and loads no other file."""

from collections.abc import Callable, Mapping
from typing import Any

from . import charts
from .rendering import render
from .terminal import ORDER_IN_WORDS

_LATEST_DAYS_PLOTTED = 120


def render_plays(findings: Mapping[str, Any], name_of: Callable[[str], str]) -> str:
    """Return the page. `name_of` gives the guide's words for a habit or a kind of move."""
    tiers = [tier for tier in findings["tiers"] if tier["interval"]]
    days = [day for day in findings["days"] if day["interval"]][-_LATEST_DAYS_PLOTTED:]
    return render(
        "plays.html",
        **findings,
        name_of=name_of,
        order_in_words=ORDER_IN_WORDS[findings["order"]["verdict"]],
        percent="{:.1%}".format,
        tier_plot=charts.win_rate_by_tier(tiers) if tiers else None,
        day_plot=charts.win_rate_by_day(days) if days else None,
    )
