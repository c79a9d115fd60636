"""Sharing work between processes."""

import os
import subprocess
import sys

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


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 asks whether a process lives")
def test_an_error_is_raised_and_the_processes_end():
    with pytest.raises(ZeroDivisionError), processes.process_map(2) as spread:
        (worker,) = spread(lambda _: os.getpid(), [0])
        list(spread(lambda n: 1 / n, [1, 0]))
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
