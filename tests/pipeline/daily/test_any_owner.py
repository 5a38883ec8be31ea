"""A seeded owner does anything in any order, while the clock moves and writes crash."""

import json
import random
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

import bakers_dozen
from bakers_dozen import BakersDozenError
from bakers_dozen.pipeline.daily import clock
from bakers_dozen.reports import page
from support.runs import contents, rewrite_schedule, schedule_rows

BACKUP = ("schedule.csv", "calendar.json")
ZONE = "America/Los_Angeles"
ACTS = "screen grow extend edit tidy pin ban replace pull rehearse restore" + " wait export" * 3


class Crash(BaseException):
    """As `kill -9`: nothing catches it."""


class Owner:
    def __init__(self, folder, rng):
        self.run, self.site, self.rng = folder / "run", folder / "site", rng
        self.now, self.deals = datetime(2028, 2, 21, 3, tzinfo=UTC), 120
        self.seen, self.pulled, self.furthest = {}, set(), self.today
        self.ever_given = {}

    @property
    def today(self):
        return self.now.astimezone(ZoneInfo(ZONE)).date()

    def some_date(self):
        return self.today + timedelta(self.rng.randrange(-2, 6))

    def some_id(self):
        given = [row["id"] for row in schedule_rows(self.run)] + [*self.ever_given]
        return self.rng.choice([self.rng.choice(given), f"kpat:{self.rng.randrange(1, 9)}"])

    def schedule(self, **options):
        return bakers_dozen.schedule(self.run, workers=1, **options)

    def screen(self, days=0, **options):
        bakers_dozen.screen(self.run, deals=self.deals, days=days, workers=1, **options)

    def grow(self):
        self.deals += 20
        self.screen()

    def extend(self):
        self.schedule(days=len(self.schedule()) + 3)

    def edit(self):
        rows, before = schedule_rows(self.run), (self.run / "schedule.csv").read_bytes()
        one, other = self.rng.choices(rows[:8], k=2)
        if self.rng.random() < 0.5:
            one["date"], other["date"] = other["date"], one["date"]
        else:
            one["id"] = self.some_id()
        rewrite_schedule(self.run, rows)
        try:
            self.rng.choice([self.schedule, self.export])()
        except (BakersDozenError, Crash):
            try:
                self.schedule()
            except bakers_dozen.InputError:
                (self.run / "schedule.csv").write_bytes(before)

    def tidy(self):
        rows = schedule_rows(self.run)
        rewrite_schedule(self.run, [row for row in rows if row["date"] >= str(self.today)] or rows)

    def pin(self):
        self.schedule(pin=(self.some_date(), self.some_id()), today=self.some_date())

    def ban(self):
        self.schedule(ban=self.some_id())

    def replace(self):
        self.schedule(replace=self.some_date(), today=self.some_date())

    def pull(self):
        self.pulled.add((str(self.today), self.seen.get(str(self.today), {}).get("id")))
        self.schedule(pull=self.today)

    def rehearse(self):
        before, later = contents(self.run), self.today + timedelta(3)
        bakers_dozen.export(
            self.run, self.site.with_name("trial"), today=later, pool_size=2, workers=1
        )
        assert contents(self.run) == before

    def restore(self):
        kept = {name: (self.run / name).read_bytes() for name in (*BACKUP, ".mine.partial")}
        shutil.rmtree(self.run)
        self.run.mkdir()
        for name, content in kept.items():
            (self.run / name).write_bytes(content)

    def wait(self):
        self.now += timedelta(hours=self.rng.randrange(30))

    def export(self):
        ahead = self.rng.choice([0, 0, 0, 2])
        self.furthest = max(self.furthest, self.today + timedelta(ahead))
        bakers_dozen.export(self.run, self.site, ahead=ahead, pool_size=1, workers=1)
        assert json.loads((self.site / "today.json").read_text())["date"] == str(self.today)
        assert max(self.site.glob("2028*")).stem <= str(self.today + timedelta(ahead))

    def look_at_the_site(self):
        for path in self.site.glob("2028*.json"):
            day = json.loads(path.read_text())
            assert day["date"] <= str(self.furthest)
            before = self.seen.get(day["date"], day)
            assert day == before or (day["date"], before["id"]) in self.pulled
            self.seen[day["date"]] = day
            assert self.ever_given.setdefault(day["id"], day["date"]) == day["date"]
        if (self.site / "pool.json").exists():
            for picks in json.loads((self.site / "pool.json").read_text())["tiers"].values():
                assert all(
                    self.ever_given.setdefault(each["id"], "pool") == "pool" for each in picks
                )


@pytest.mark.parametrize("seed", range(3))
def test_no_published_day_changes_repeats_or_comes_early(tmp_path, monkeypatch, seed):
    rng, honest, writes_left = random.Random(seed), Path.replace, [-1]
    owner = Owner(tmp_path, rng)

    def crashing(path, target):
        writes_left[0] -= 1
        if not writes_left[0]:
            raise rng.choice([Crash, OSError])
        return honest(path, target)

    monkeypatch.setattr(clock, "now", lambda: owner.now)
    monkeypatch.setattr(page, "render_report", lambda *_: "")
    monkeypatch.setattr(Path, "replace", crashing)
    mine = [owner.run / ".mine.partial", owner.site / "2031-01-01.json", owner.site / "about.json"]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("{}")
    owner.screen(days=14, zone=ZONE)

    outcomes = Counter()
    for act in rng.choices(ACTS.split(), k=70):
        writes_left[0] = rng.randrange(1, 5) if rng.random() < 0.3 else -1
        try:
            getattr(owner, act)()
            outcomes["done"] += 1
        except (BakersDozenError, Crash):
            outcomes["stopped"] += 1
        owner.look_at_the_site()
        assert all(path.read_text() == "{}" for path in mine)

    writes_left[0] = -1
    owner.grow()
    owner.extend()
    owner.export()
    owner.look_at_the_site()
    assert bakers_dozen.verify(owner.run).problems == []
    assert outcomes["done"] > 30 and outcomes["stopped"] > 3 and len(owner.seen) > 2
