from datetime import datetime

import pytest

from bakers_dozen.pipeline.daily.schedule import clock


@pytest.fixture(autouse=True)
def reports_without_plots(no_plots):
    """No test of the days looks at a plot, and to draw them would take a fifth of their time."""


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def export(cli, run, site):
    return lambda *options: cli(
        "export", run, "--to", site, "--pool-size", 2, "--workers", 1, *options
    )


@pytest.fixture
def set_clock(monkeypatch):
    return lambda text: monkeypatch.setattr(
        clock, "now", lambda: datetime.fromisoformat(text + "Z")
    )
