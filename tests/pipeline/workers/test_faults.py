"""Real processes, and real signals."""

import os
import random
import signal
import time
from datetime import date

import pytest

import bakers_dozen
from support.runs import contents, is_gone, shard_count, start, wait_until, workers_of

resource = pytest.importorskip("resource", reason="needs POSIX signals")

OPTIONS = ("--deals", 12_000, "--days", 7, "--start", "2028-02-21", "--workers", 2)


def finish(*arguments):
    process = start(*arguments)
    _, err = process.communicate()
    assert process.returncode == 0, err
    return err


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, master_run):
    folder = tmp_path_factory.mktemp("unbroken")
    finish("screen", "--out", folder, *OPTIONS)
    return contents(folder)


def stamps(run, pattern="shards/*.parquet"):
    return {path: path.stat().st_mtime_ns for path in run.glob(pattern)}


def test_kills_lose_nothing_and_leave_no_worker(tmp_path, unbroken):
    rng = random.Random(1)
    finished = {}
    for shards in (1, 5, 12):
        process = start("screen", "--out", tmp_path, *OPTIONS)
        wait_until(lambda: shard_count(tmp_path) >= shards)  # noqa: B023
        workers = workers_of(process)
        time.sleep(rng.random() / 10)
        process.kill()
        process.communicate()
        wait_until(lambda: all(map(is_gone, workers)))  # noqa: B023
        finished = stamps(tmp_path) | finished
    finish("screen", "--out", tmp_path, *OPTIONS)
    assert contents(tmp_path) == unbroken
    assert finished.items() <= stamps(tmp_path).items()


@pytest.mark.parametrize("moment", [workers_of, None], ids=["as workers start", "midway"])
def test_ctrl_c_exits_130_quietly_and_resumes(tmp_path, unbroken, moment):
    process = start("screen", "--out", tmp_path, *OPTIONS)
    wait_until(lambda: moment(process) if moment else shard_count(tmp_path))
    workers = workers_of(process)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate()
    assert process.returncode == 130 and "Traceback" not in err
    wait_until(lambda: all(map(is_gone, workers)))
    finish("screen", "--out", tmp_path, *OPTIONS)
    assert contents(tmp_path) == unbroken


def test_ctrl_c_inside_a_hard_deal(master_run):
    process = start("solve", "pysol:64", *["bd:1002:955332"] * 500)
    assert process.stdout.readline().startswith("pysol:64: unwinnable")
    process.send_signal(signal.SIGINT)
    _, err = process.communicate()
    assert process.returncode == 130 and "Traceback" not in err


@pytest.mark.parametrize(("most_bytes", "name"), [(50_000, "shards"), (1_000_000, ".parquet")])
def test_a_full_disk_is_a_clear_error_and_resumes(tmp_path, unbroken, most_bytes, name):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    process = start("screen", "--out", tmp_path, *OPTIONS, preexec_fn=limit_files)
    _, err = process.communicate()
    assert process.returncode == 2 and err.count("\n") == 1
    assert name in err and "cannot be written" in err
    assert not list(tmp_path.rglob("*.partial"))
    finish("screen", "--out", tmp_path, *OPTIONS)
    assert contents(tmp_path) == unbroken


def test_a_killed_workers_shard_is_run_again(tmp_path, unbroken):
    process = start("screen", "--out", tmp_path, *OPTIONS)
    wait_until(lambda: shard_count(tmp_path))
    workers_of(process)[0].kill()
    _, err = process.communicate()
    assert process.returncode == 0 and "A worker died on deals bd:0:" in err
    assert contents(tmp_path) == unbroken


def test_one_writer_at_a_time_and_a_dead_one_holds_nobody_up(run, refused):
    process = start("screen", "--out", run, "--deals", 1_000_000, "--workers", 1)
    try:
        wait_until(lambda: shard_count(run) > 3)
        for command in (("screen", "--out", run), ("grade", run), ("schedule", run)):
            assert "another process" in refused(*command)
        assert (
            bakers_dozen.export(run, run / "public", today=date(2028, 2, 22), pool_size=0).days_left
            == 20
        )
    finally:
        process.kill()
        process.communicate()
    assert bakers_dozen.screen(run, deals=2500, days=0, workers=1).deals == 2500
    assert bakers_dozen.verify(run).ok


def test_grading_resumes_after_a_kill(tmp_path, master_run):
    for name in ("whole", "killed"):
        bakers_dozen.screen(tmp_path / name, deals=160, days=0, workers=1)
    bakers_dozen.grade(tmp_path / "whole", workers=2)
    process = start("grade", tmp_path / "killed", "--workers", 1)
    wait_until(lambda: stamps(tmp_path / "killed", "grades/*.parquet"))
    process.kill()
    process.communicate()
    assert "Graded 60 deals" in finish("grade", tmp_path / "killed")
    assert contents(tmp_path / "killed") == contents(tmp_path / "whole")


def test_a_killed_census_ends_as_an_unbroken_one(tmp_path):
    options = ("census", "--deals", 50_000, "--workers", 2, "--out")
    process = start(*options, tmp_path / "killed")
    wait_until((tmp_path / "killed/census.parquet").exists)
    process.kill()
    process.communicate()
    assert "from before" in finish(*options, tmp_path / "killed")
    bakers_dozen.census(tmp_path / "whole", deals=50_000, workers=1)
    assert contents(tmp_path / "killed") == contents(tmp_path / "whole")
