"""A real Dask scheduler and real workers, all bound to 127.0.0.1."""

import json
import os
import subprocess
import sys
from pathlib import Path

import distributed
import pytest

import bakers_dozen
from bakers_dozen import InputError
from bakers_dozen.checker.replay import replay
from bakers_dozen.engine.dealers import deal
from bakers_dozen.pipeline.workers import cluster
from bakers_dozen.pipeline.workers.jobs import Entry, Job, screen_deals
from bakers_dozen.solver.solve import decide
from support.runs import contents, shard_count, start, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path, master_run):
    """The scheduler's address, and two workers that run in a folder of their own."""
    home, processes = tmp_path / "elsewhere", []
    home.mkdir()

    def launch(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)}
        processes.append(
            subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL)
        )

    try:
        note = home / "scheduler.json"
        launch("scheduler", "--port", "0", "--scheduler-file", note)
        wait_until(lambda: note.exists() and note.read_text().rstrip().endswith("}"))
        address = json.loads(note.read_text())["address"]
        for _ in range(2):
            launch("worker", address, "--nthreads", "1", "--no-nanny")
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_same_bytes_though_a_worker_is_killed(dask, tmp_path):
    address, workers = dask
    out = tmp_path / "remote"
    process = start("screen", "--out", out, "--deals", 15_000, "--days", 0, "--cluster", address)
    wait_until(lambda: shard_count(out) or process.poll() is not None)
    workers[0].kill()
    assert shard_count(out) < 15
    _, err = process.communicate()
    assert process.returncode == 0, err
    bakers_dozen.screen(tmp_path / "local", deals=15_000, days=0, workers=1)
    assert contents(out) == contents(tmp_path / "local")


def test_workers_of_another_version_are_refused(dask, tmp_path, refused):
    address, _ = dask
    with cluster.cluster_workers(address) as executor:
        with distributed.Client(address, set_as_default=False) as client:
            client.run(exec, f"import {cluster.__name__} as c; c.build = lambda: '0.1'", {})
        with pytest.raises(InputError, match=r"a worker runs bakers-dozen 0\.1"):
            list(executor.run(screen_deals, [Job(0, [Entry("pysol:1")], 100)]))
    assert "runs 0.1" in refused("screen", "--out", tmp_path / "run", "--cluster", address)
    assert not (tmp_path / "run").exists()


def test_the_build_covers_the_code_that_a_job_runs():
    for function in (screen_deals, deal, replay, decide):
        assert any(map(Path(function.__code__.co_filename).is_relative_to, cluster.RESULT_SOURCES))


def test_without_dask_the_extra_is_named(tmp_path, refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in refused("screen", "--out", tmp_path, "--cluster", "tcp://127.0.0.1:1")
