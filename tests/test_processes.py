"""Sharing work between processes."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from pushfold import processes

SCRIPT = """
import os
from pushfold import processes

print("started")
processes._WORTH_STARTING, processes.process_count, parent = 0, lambda: 2, os.getpid()
print(list(processes.shared_map(lambda n: (n, os.getpid() == parent), range(3))))
"""


def test_a_script_with_no_guard_runs_once_and_does_the_first_task_itself(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    run = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == ["started", "[(0, True), (1, False), (2, False)]"]
    assert not run.stderr


def test_quick_work_starts_no_process():
    assert set(processes.shared_map(lambda _: os.getpid(), range(50))) == {os.getpid()}


def test_processes_that_are_running_share_even_two_tasks(monkeypatch):
    monkeypatch.setattr(processes, "process_count", lambda: 2)
    with processes.process_map(2):
        assert os.getpid() not in set(processes.shared_map(lambda _: os.getpid(), range(2)))


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 asks whether a process lives")
def test_an_error_is_raised_and_the_processes_end():
    with pytest.raises(ZeroDivisionError), processes.process_map(2) as spread:
        (worker,) = spread(lambda _: os.getpid(), [0])
        list(spread(lambda n: 1 / n, [1, 0]))
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


BUSY = """
import time
from pushfold import cli, processes
from pushfold.cli import commands

def work(**_):
    with processes.process_map(2) as spread:
        results = spread(time.sleep, [0, 0, *[60] * 9])
        print("starting", flush=True)
        next(results), next(results)
        print("working", flush=True)
        list(results)

processes.process_count, commands.app = lambda: 2, work
cli.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize(
    ("when", "whom", "sent", "status", "said"),
    [
        ("starting", "all", "SIGINT", 130, ""),
        ("working", "all", "SIGINT", 130, ""),
        ("working", "first", "SIGTERM", 143, ""),
        ("working", "first", "SIGKILL", -9, None),
        ("working", "worker", "SIGKILL", 1, "Error: A worker process was ended"),
    ],
)
def test_a_run_that_is_stopped_leaves_no_traceback_and_no_process(when, whom, sent, status, said):
    run = subprocess.Popen(
        [sys.executable, "-c", BUSY],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while run.stdout.readline().strip() not in (when, ""):
        pass
    children = psutil.Process(run.pid).children()
    workers = [child for child in children if "LokyProcess" in " ".join(child.cmdline())]
    assert len(workers) == 2
    os.kill(
        {"all": -run.pid, "first": run.pid, "worker": workers[0].pid}[whom], signal.Signals[sent]
    )
    message = run.communicate(timeout=50)[1]  # which ends only when the workers let go of the pipes
    assert (run.returncode, "Traceback" in message) == (status, False), message
    assert said is None or (message.startswith(said) and bool(message) == bool(said))
