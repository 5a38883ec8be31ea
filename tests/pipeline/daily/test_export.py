import json
from datetime import UTC, date, datetime, timedelta

import jsonschema
import polars as pl
import pytest

import bakers_dozen
from bakers_dozen.pipeline.daily import clock
from bakers_dozen.pipeline.daily.export import SCHEMA
from support.runs import contents, schedule_rows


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


def load(path):
    return json.loads(path.read_text())


def test_public_files_hold_no_solution_and_no_later_day(run, site, export):
    assert export("--today", "2028-02-29").status == 0
    days = schedule_rows(run)
    assert load(site / "index.json")["dates"] == [day["date"] for day in days[:9]]
    assert (
        load(site / "today.json")
        == load(site / "2028-02-29.json")
        == {
            "date": "2028-02-29",
            "id": days[8]["id"],
            "columns": [column.split() for column in days[8]["layout"].split("/")],
            "tier": "easy",
            "par": int(days[8]["par"]),
        }
    )
    everything = "".join(path.read_text() for path in site.iterdir())
    assert ">" not in everything and "2028-03" not in everything
    assert not any(f'"{day["id"]}"' in everything for day in days[9:])


def test_every_file_fits_the_schema(site, export):
    export("--today", "2028-02-22")
    validator = jsonschema.Draft202012Validator(load(SCHEMA))
    for name in ("2028-02-21", "today", "index", "pool"):
        validator.validate(load(site / f"{name}.json"))
    assert not validator.is_valid(load(site / "today.json") | {"solution": "AD>F"})


def test_a_second_export_changes_nothing_and_warns_no_more(site, export):
    assert export("--today", "2028-02-22").err.count("without a secret key") == 1
    before = contents(site)
    assert export("--today", "2028-02-22").err == "" and contents(site) == before


def test_ahead_writes_later_days_but_today_stays(site, export):
    export("--today", "2028-02-22", "--ahead", 1)
    assert (site / "2028-02-23.json").exists() and load(site / "today.json")["date"] == "2028-02-22"
    export("--today", "2028-02-22")
    assert not (site / "2028-02-23.json").exists()


def test_the_pool_and_the_schedule_never_meet(run, site, export):
    export("--today", "2028-02-22", "--pool-size", 10)
    tiers = load(site / "pool.json")["tiers"]
    assert {tier: {each["tier"] for each in deals} for tier, deals in tiers.items()} == {
        tier: {tier} for tier in ("easy", "medium", "hard", "expert")
    }
    pool = {each["id"] for deals in tiers.values() for each in deals}
    banned = tiers["easy"][0]["id"]
    days = bakers_dozen.schedule(run, days=150, ban=[banned], workers=2)
    assert len(pool) == 40 and not pool & {day.id for day in days}
    export("--today", "2028-02-22", "--pool-size", 10)
    assert f'"{banned}"' not in (site / "pool.json").read_text()


def test_solutions_go_only_to_a_folder_apart(run, site, tmp_path, export, cli, refused):
    export("--today", "2028-02-22", "--solutions", tmp_path / "private")
    files = sorted((tmp_path / "private").iterdir())
    assert len(files) == 3 and all(cli("verify", path).status == 0 for path in files)
    assert "public folder" in refused("export", run, "--to", site, "--solutions", site / "x/../y")
    assert "public folder" in refused("export", run, "--to", tmp_path)


def test_a_deal_that_fails_its_replay_is_not_exported(run, site, export):
    catalog = pl.read_parquet(run / "catalog.parquet")
    broken = pl.when(id=schedule_rows(run)[1]["id"]).then(pl.lit("")).otherwise("solution")
    catalog.with_columns(solution=broken).write_parquet(run / "catalog.parquet")
    status, _, err = export("--today", "2028-02-22")
    assert status == 1 and "2028-02-22" in err and not site.exists()


def test_running_out_does_not_go_unnoticed(site, export):
    assert "Only 1 day of schedule left" in export("--today", "2028-03-12").err
    status, _, err = export("--today", "2028-03-13")
    assert status == 1 and "ran out" in err and not (site / "today.json").exists()


@pytest.mark.parametrize(
    ("moment", "zone", "today"),
    [
        ("2028-02-28T09:59:59", "Pacific/Kiritimati", "2028-02-28"),  # UTC+14
        ("2028-02-28T10:00:00", "Pacific/Kiritimati", "2028-02-29"),
        ("2028-03-01T11:59:59", "Etc/GMT+12", "2028-02-29"),  # UTC-12
        ("2028-03-01T12:00:00", "Etc/GMT+12", "2028-03-01"),
        ("2028-02-29T23:59:59", "UTC", "2028-02-29"),
    ],
)
def test_the_day_turns_at_local_midnight(site, export, set_clock, moment, zone, today):
    set_clock(moment)
    export("--tz", zone, "--pool-size", 0)
    assert load(site / "today.json")["date"] == load(site / "index.json")["dates"][-1] == today


@pytest.mark.parametrize(
    "zone", ["America/New_York", "Europe/London", "America/Havana", "America/Santiago"]
)
def test_the_day_turns_once_a_day_through_clock_changes(monkeypatch, zone):
    """Havana and Santiago change their clocks at midnight."""
    dates = []
    for step in range(366 * 48):
        moment = datetime(2028, 1, 1, 12, tzinfo=UTC) + timedelta(minutes=30 * step)
        monkeypatch.setattr(clock, "now", lambda moment=moment: moment)
        if (today := clock.today_in(zone)) not in dates[-1:]:
            dates.append(today)
    assert dates == [date(2028, 1, 1) + timedelta(days) for days in range(367)]


def test_a_published_day_is_fixed(run, export, set_clock, refused):
    set_clock("2028-02-22T12:00:00")
    export("--ahead", 1)
    assert "may have seen" in refused("schedule", run, "--replace", "2028-02-23")
    (run / "schedule.csv").unlink()
    assert "Restore the file" in refused("schedule", run)
