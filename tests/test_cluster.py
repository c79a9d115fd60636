"""Work on a Dask cluster of this machine's own processes."""

import os
import threading
import time

import pytest
from dealer import dealt
from distributed import LocalCluster

import pushfold
from pushfold.processes import on_cluster, shared_map
from pushfold.study.histories import solves

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as started:
        yield started


def test_a_review_outlives_a_lost_worker(cluster, tmp_path, monkeypatch):
    hands = [dealt([stack, stack], "a", number=stack) for stack in range(300, 1500, 100)]
    (tmp_path / "hands.txt").write_text("".join(hands))
    monkeypatch.setattr(solves, "cache_folder", lambda: tmp_path / "here")
    alone = pushfold.review_hands(tmp_path / "hands.txt")
    monkeypatch.setattr(solves, "cache_folder", lambda: tmp_path / "there")
    monkeypatch.setattr("pushfold.preflop.solver.solve", None)  # nothing may be solved here
    kept_when_lost = []

    def lose_one():
        while not (kept := list(tmp_path.glob("there/*/*.npz"))):
            time.sleep(0.01)
        os.kill(cluster.workers[0].pid, 9)
        kept_when_lost.append(len(kept))

    threading.Thread(target=lose_one, daemon=True).start()
    shared = pushfold.review_hands(tmp_path / "hands.txt", cluster=cluster.scheduler_address)
    assert 0 < kept_when_lost[0] < len(hands)
    assert shared.to_dict() == alone.to_dict()


def test_charts_are_solved_there(cluster, cli, tmp_path, monkeypatch):
    (tmp_path / "few.toml").write_text("format_version = 2\n[[nash]]\nspots = [[5, 7], [6, 9]]\n")
    assert cli("charts", "few.toml", "--out", "here").status == 0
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
    monkeypatch.setattr("pushfold.processes._PATIENCE", 1)
    with pytest.raises(pushfold.InputError, match="No Dask scheduler"), on_cluster(address, str):
        pass
