"""Work on a Dask cluster of this machine's own processes."""

import os
import subprocess
import sys
import threading
import time

import pytest
from dealer import dealt
from distributed import Client, LocalCluster

import pushfold
from pushfold.processes import on_cluster, shared_map
from pushfold.solving import cache

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as started:
        yield started


def solves_kept():
    with cache._opened() as solves:
        return len(solves)


def test_a_review_outlives_a_lost_worker(cluster, tmp_path, monkeypatch, empty_cache):
    hands = [dealt([stack, stack], "a", number=stack) for stack in range(300, 1500, 100)]
    (tmp_path / "hands.txt").write_text("".join(hands))
    alone = pushfold.review_hands(tmp_path / "hands.txt")
    empty_cache()
    monkeypatch.setattr("pushfold.preflop.solver.solve", None)  # nothing may be solved here
    kept_when_lost = []

    def lose_one():
        while not (kept := solves_kept()):
            time.sleep(0.01)
        os.kill(cluster.workers[0].pid, 9)
        kept_when_lost.append(kept)

    threading.Thread(target=lose_one, daemon=True).start()
    shared = pushfold.review_hands(tmp_path / "hands.txt", cluster=cluster.scheduler_address)
    assert 0 < kept_when_lost[0] < len(hands)
    assert shared.to_dict() == alone.to_dict()


def test_charts_are_solved_there(cluster, cli, tmp_path, monkeypatch, empty_cache):
    (tmp_path / "few.toml").write_text("format_version = 2\n[[nash]]\nspots = [[5, 7], [6, 9]]\n")
    assert cli("charts", "few.toml", "--out", "here").status == 0
    empty_cache()
    monkeypatch.setattr("pushfold.nash.solver.search", None)
    assert (
        cli("charts", "few.toml", "--out", "there", "--cluster", cluster.scheduler_address).status
        == 0
    )
    here, there = (
        [p.read_bytes() for p in sorted(tmp_path.glob(f"{f}/few/*.csv"))] for f in ("here", "there")
    )
    assert here == there != []


def test_workers_with_other_code_are_refused(cluster):
    with (
        pytest.raises(pushfold.InputError, match="this version"),
        on_cluster(cluster.scheduler_address, os.getpid),
    ):
        list(shared_map(abs, [1]))


def test_a_scheduler_that_has_stopped_is_named(cluster, monkeypatch):
    address = cluster.scheduler_address
    cluster.close()
    monkeypatch.setattr("pushfold.cluster._PATIENCE", 1)
    with pytest.raises(pushfold.InputError, match="No Dask scheduler"), on_cluster(address, str):
        pass


def test_one_worker_with_one_thread_still_does_the_work():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **options) as one, on_cluster(one.scheduler_address, str):
        assert set(shared_map(lambda _: os.getpid(), range(3))) == {one.workers[0].pid}


def test_tls_with_no_certificates_is_named(cluster):
    address = cluster.scheduler_address.replace("tcp", "tls")
    with pytest.raises(pushfold.InputError, match="certificates"), on_cluster(address, str):
        pass


def test_a_scheduler_that_is_lost_ends_the_run_plainly(start, tmp_path):
    def dask(*words):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": tmp_path}
        words += "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"
        return subprocess.Popen([sys.executable, "-m", "dask", *words], **quiet)

    hands = [dealt([stack, stack], "a", number=stack) for stack in range(303, 2400, 10)]
    (tmp_path / "hands.txt").write_text("".join(hands))
    file = "--scheduler-file", "scheduler.json"
    started = dask("scheduler", "--port", "0", *file), dask("worker", "--no-nanny", *file)
    try:
        with Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(1, timeout=120)
            address = client.scheduler.address
        before = solves_kept()
        run = start("review", "hands.txt", "--cluster", address)
        while solves_kept() <= before and run.poll() is None:
            time.sleep(0.05)
        started[0].kill()
        message = run.communicate(timeout=120)[1]
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert (run.returncode, "Traceback" in message) == (1, False), message
    assert "scheduler was lost" in message
